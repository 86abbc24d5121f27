#!/bin/sh
# Lists Wick's texts in assets/languages/wick.pot, and brings each translation up to date with that list.
set -eu
cd "$(dirname "$0")/.."
template=assets/languages/wick.pot

# The names and hints of the levels are not in the code, so they are turned into code for xgettext.
sed -n -E 's/^(name|hint): (.*)/WORDS("\2")/p' assets/levels/*.txt |
    xgettext --language=C --from-code=UTF-8 --no-location --package-name=Wick --output=$template \
        --keyword=WORDS --keyword=translate:2 --keyword=lt_translate_in:2c,3 --keyword=lt_translate_count:2,3 \
        ./*.c scenes/*.c -
for translation in assets/languages/*.po; do
    msgmerge --quiet --update --backup=none "$translation" $template
done
