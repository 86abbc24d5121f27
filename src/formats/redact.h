/* Takes what tells of a person's machine out of a line that they may send to a stranger. */
#ifndef LT_FORMATS_REDACT_H
#define LT_FORMATS_REDACT_H

/* Shortens each absolute path in the line, in place, to "..." and its last part. The folder `home`, whose last part is
 * the user's name, becomes "~". `home` may be "". */
void lt_redact_paths(char *line, const char *home);

#endif
