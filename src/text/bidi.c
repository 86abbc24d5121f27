/* Directions and scripts, from SheenBidi. */
#include "text/shaper.h"

#include <SheenBidi/SheenBidi.h>

static bool find_scripts(const SBCodepointSequence *sequence, LtCharacter *characters) {
    SBScriptLocatorRef locator = SBScriptLocatorCreate();
    if (!locator) return false;
    SBScriptLocatorLoadCodepoints(locator, sequence);
    const SBScriptAgent *run = SBScriptLocatorGetAgent(locator);
    while (SBScriptLocatorMoveNext(locator)) {
        const uint32_t tag = SBScriptGetUnicodeTag(run->script);
        for (size_t i = 0; i < run->length; i++) characters[run->offset + i].script = tag;
    }
    SBScriptLocatorRelease(locator);
    return true;
}

/* The runs of a line have the levels that tabs and the spaces at its end should have. */
static bool find_levels(const SBCodepointSequence *sequence, LtCharacter *characters, bool *is_right_to_left) {
    SBAlgorithmRef algorithm = SBAlgorithmCreate(sequence);
    SBParagraphRef paragraph =
        algorithm ? SBAlgorithmCreateParagraph(algorithm, 0, sequence->stringLength, SBLevelDefaultLTR) : NULL;
    SBLineRef line = paragraph ? SBParagraphCreateLine(paragraph, 0, SBParagraphGetLength(paragraph)) : NULL;
    for (size_t i = 0; line && i < SBLineGetRunCount(line); i++) {
        const SBRun run = SBLineGetRunsPtr(line)[i];
        for (size_t at = run.offset; at < run.offset + run.length; at++) characters[at].level = run.level;
    }
    *is_right_to_left = line && SBParagraphGetBaseLevel(paragraph) % 2 == 1;
    if (line) SBLineRelease(line);
    if (paragraph) SBParagraphRelease(paragraph);
    if (algorithm) SBAlgorithmRelease(algorithm);
    return line != NULL;
}

bool lt_bidi_analyse(const uint32_t *codepoints, size_t count, LtCharacter *characters, bool *is_right_to_left) {
    const SBCodepointSequence sequence = {SBStringEncodingUTF32, codepoints, count};
    *is_right_to_left = false;
    return count == 0 || (find_scripts(&sequence, characters) && find_levels(&sequence, characters, is_right_to_left));
}
