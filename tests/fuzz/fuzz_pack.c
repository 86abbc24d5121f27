/* A whole pack: as a game mounts and reads it, and as `lantern pack` looks in it for work to reuse. */
#include "fuzz/fuzz.h"
#include "types/image_files.h"

#include "cook/old_pack.h"
#include "types/pixels/parse/cooked_pixels.h"
#include "vfs/manifest.h"

static const LtLimits limits = {.file_bytes = LT_MIB, .image_pixels = 1 << 16};

static const char *pack_path(void) {
    static const char *path;
    if (!path) path = format("%s/fuzzed.pack", scratch_folder());
    return path;
}

static void read_as_a_game(void) {
    LtVfs vfs;
    LtMount *mount = NULL;
    LtBuffer file = {0}, png = {0};
    LtError error;
    lt_vfs_init(&vfs, NULL, &limits);
    if (lt_vfs_mount(&vfs, pack_path(), "pack", NULL, &mount, &error) == LT_OK &&
        lt_vfs_read_whole(&vfs, "a.png", &file, &error) == LT_OK) {
        lt_cooked_pixels_to_png(lt_buffer_bytes(&file), &limits, &png, &error);
    }
    lt_buffer_free(&file);
    lt_buffer_free(&png);
    lt_vfs_destroy(&vfs);
}

void fuzz_one(LtBytes input) {
    FILE *stream = lt_stream_open(pack_path(), "wb");
    require(stream && fwrite(input.data, 1, input.size, stream) == input.size && fclose(stream) == 0);
    read_as_a_game();
    lt_manifest_peek(pack_path(), NULL, &(LtManifest){0});
    OldPack old;
    lt_old_pack_open(&old, pack_path(), &limits);
    lt_old_pack_has_recipe(&old, 1);
    lt_old_pack_has_whole(&old, "a.png");
    lt_old_pack_close(&old);
}

static void add_entry(ZipWriter *zip, const char *path, LtBytes bytes) {
    Payload entry = {0};
    LtError error;
    lt_buffer_append(&entry.bytes, bytes.data, bytes.size);
    require(lt_payload_seal(&entry, false, &error) == LT_OK && lt_zip_writer_add(zip, path, &entry, &error) == LT_OK);
    lt_buffer_free(&entry.bytes);
}

static LtBytes make_pack(const char *manifest) {
    const Image image = busy_image(5, 3, true);
    LtNewFile file;
    LtError error;
    require(lt_new_file_open(&file, pack_path(), &error) == LT_OK);
    ZipWriter zip = {.file = &file};
    add_entry(&zip, LT_MANIFEST_FILE, bytes_of(manifest));
    add_entry(&zip, LT_RECIPES_FILE, bytes_of("1234567823456789"));
    add_entry(&zip, "a.png", encode_image(image, LT_FORMAT_COOKED_PIXELS));
    require(lt_zip_writer_finish(&zip, &error) == LT_OK && lt_new_file_commit(&file, &error) == LT_OK);
    lt_buffer_free(&zip.directory);
    UnloadImage(image);
    return read_file(pack_path());
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    add(make_pack("version = 1\n"));
    add(make_pack("version = 2\nsince = \"0123456789abcdef\"\ngives = \"fedcba9876543211\"\n"));
}
