#!/bin/sh
# report-skips.sh BUILD [DATA]: lists the tests that the last run of ctest skipped.
# In CI, where the folder of conformance files exists, it fails if one of them was a conformance test.
set -eu
data=${2:-$(dirname "$0")/../../shared/data}
strict=0
if [ "${CI:-}" = true ] && [ -d "$data" ]; then strict=1; fi

# ctest lists the programs that it did not run apart, and leaves an earlier list in place if there are none.
logs=$1/Testing/Temporary
absent=$(cut -d : -f 2 "$logs/LastTestsDisabled.log" 2>/dev/null | tr '\n' ' ')
rm -f "$logs/LastTestsDisabled.log"

awk -v strict=$strict -v absent=" $absent" '
    function skipped(name, is_conformance) {
        if (!count++) print "Skipped:"
        print "  " name (is_conformance ? " (conformance)" : "")
        conformance += is_conformance
    }
    /^[0-9]+\/[0-9]+ Test: / { program = $3; running = ""; has_data = 0 }
    /^\[ RUN      \] / { running = $4; has_data = 0 }
    /^\[ DATA     \] / { has_data = 1 }
    /^\[  SKIPPED \] / && $4 == running { skipped(program ": " running, has_data); running = "" }
    /^<end of output>/ && index(absent, " " program " ") { skipped(program, has_data) }
    END {
        if (!strict || !conformance) exit 0
        print "A conformance test was skipped, though its files are here."
        exit 1
    }' "$logs/LastTest.log"
