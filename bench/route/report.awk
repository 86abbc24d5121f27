# Reads lines of "BUILD WAY" and route's five figures. Prints their medians as a table, and draws the file `chart`.

function median(build, way, column,    n, i, j, sorted, value) {
    n = runs[build, way]
    for (i = 1; i <= n; i++) {
        value = figures[build, way, column, i]
        for (j = i; j > 1 && sorted[j - 1] > value; j--) sorted[j] = sorted[j - 1]
        sorted[j] = value
    }
    return (sorted[int((n + 1) / 2)] + sorted[int(n / 2) + 1]) / 2
}

function text(x, y, words, attributes) {
    printf "<text x=\"%.1f\" y=\"%.1f\" %s>%s</text>\n", x, y, attributes, words > chart
}

function panel(x, title, column, pattern,    w, b, most, value, y) {
    text(x, 30, title, "font-weight=\"bold\" font-size=\"14\"")
    for (w = 1; w <= 3; w++) for (b = 1; b <= 2; b++) {
        if (median(builds[b], ways[w], column) > most) most = median(builds[b], ways[w], column)
    }
    for (w = 1; w <= 3; w++) for (b = 1; b <= 2; b++) {
        value = median(builds[b], ways[w], column)
        y = 46 + (w - 1) * 58 + (b - 1) * 21
        printf "<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"18\" rx=\"2\" fill=\"%s\"/>\n", x, y, 160 * value / most, colors[b] > chart
        text(x + 160 * value / most + 6, y + 13.5, sprintf(pattern, value), "")
    }
}

BEGIN {
    split("Debug Release", builds)
    split("#aab0dc #e8892b", colors)
    split("separate shared defaults", ways)
    split("A store for each scene;One store, no cache or parents;Lantern's defaults", names, ";")
}

{
    $4 /= 1000000
    runs[$1, $2]++
    for (column = 1; column <= 5; column++) figures[$1, $2, column, runs[$1, $2]] = $(column + 2) + 0
}

END {
    print "| Assets | Build | Loads | Decoded | Longest frame | Median frame | Most loading in a frame |"
    print "|---|---|--:|--:|--:|--:|--:|"
    for (w = 1; w <= 3; w++) for (b = 1; b <= 2; b++) {
        for (column = 1; column <= 5; column++) row[column] = median(builds[b], ways[w], column)
        printf "| %s | %s | %d | %.1f MB | %.1f ms | %.1f ms | %.1f ms |\n", names[w], builds[b], row[1], row[2], row[3], row[4], row[5]
    }

    print "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 900 250\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#22263f\">" > chart
    print "<title>Wick's tour, with its assets managed in three ways</title>" > chart
    print "<rect width=\"900\" height=\"250\" rx=\"8\" fill=\"#ffffff\"/>" > chart
    for (w = 1; w <= 3; w++) text(218, 70 + (w - 1) * 58, names[w], "text-anchor=\"end\" font-size=\"13\"")
    panel(232, "Loads", 1, "%d")
    panel(454, "Decoded (MB)", 2, "%.1f")
    panel(676, "Longest frame (ms)", 3, "%.1f")
    for (b = 1; b <= 2; b++) {
        printf "<rect x=\"%d\" y=\"221\" width=\"12\" height=\"12\" rx=\"2\" fill=\"%s\"/>\n", 152 + b * 80, colors[b] > chart
        text(170 + b * 80, 231.5, builds[b], "")
    }
    print "</svg>" > chart
}
