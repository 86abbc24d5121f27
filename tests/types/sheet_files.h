/* Sheets in each format. */
#ifndef TESTING_SHEET_FILES_H
#define TESTING_SHEET_FILES_H

/* Cells 5 to 7 of a grid of 4 x 3, on "art/hero.png". */
extern const char frame_table[];

/* Three frames of 4 x 4 on "hero.png", lasting 0.1, 0.2 and 0.3 s; a tag for each direction; a slice with two keys. */
extern const char aseprite_json[];

/* "turned", of 4 x 2 out of 8 x 6, stored rotated on "page0.png"; and a clip that goes on to "far", in page1.json. */
extern const char packer_json[];
extern const char packer_page_json[];

/* For Phaser 3. "red" and "blue" are the two halves of one square in a.png, and "far" is all of b.png. */
extern const char polygon_json[];

/* As Aseprite exports frames with these names, joined by commas, from strip.png. Tags are written "walk 0 1,run 2 3".
 */
const char *make_aseprite_json(const char *names, const char *tags);

#endif
