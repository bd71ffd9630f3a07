package io.paddock.benchmark;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Draws each ratio, with its range over the runs, against its target, on a logarithmic scale. */
final class Chart {
    private static final Pattern RATIO = Pattern.compile("([\\d.]+)x.*");
    private static final int WIDTH = 880;
    private static final int MARGIN = 16;
    private static final int PLOT_WIDTH_AT_LEAST = 380;
    private static final int TOP = 78;
    private static final int LINE = 20;
    private static final double CHARACTER_WIDTH = 6.4;
    private static final double[] TICKS = {0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100};
    private static final String STYLE = """
            <style>
            text { font: 12px system-ui, sans-serif; fill: #1f2328; dominant-baseline: middle }
            .page { fill: #ffffff } .title { font-size: 15px; font-weight: 600 } .group { font-weight: 600 }
            .note { fill: #59636e } .grid { stroke: #e4e8ec } .level { stroke: #818b98 }
            .target { stroke: #1f2328; stroke-width: 2 }
            .met { fill: #0969da; stroke: #0969da } .missed { fill: #ffffff; stroke: #bc4c00; stroke-width: 2 }
            .range { stroke-width: 5; stroke-linecap: round; opacity: 0.35 }
            @media (prefers-color-scheme: dark) {
              text { fill: #e6edf3 } .page { fill: #0d1117 } .note { fill: #9198a1 } .grid { stroke: #262c36 }
              .target { stroke: #e6edf3 } .met { fill: #58a6ff; stroke: #58a6ff } .missed { fill: #0d1117; stroke: #f0883e }
            }
            </style>
            """;

    private final StringBuilder svg = new StringBuilder();
    private final List<Standing> rows;
    private final double left;
    private final double right;
    private final double lowest;
    private final double highest;

    private Chart(List<Standing> rows) {
        this.rows = rows;
        left = 2 * MARGIN
                + CHARACTER_WIDTH
                        * rows.stream()
                                .mapToInt(row -> row.row.title().length())
                                .max()
                                .orElse(0);
        right = Math.max(WIDTH - 4.0 * MARGIN, left + PLOT_WIDTH_AT_LEAST);
        var all = rows.stream()
                .flatMap(row -> Stream.concat(row.ratios().stream(), target(row).stream()))
                .mapToDouble(ratio -> ratio)
                .summaryStatistics();
        lowest = Math.min(1, all.getMin()) / 1.2;
        highest = Math.max(2, all.getMax()) * 1.2;
    }

    /** Rows whose target is no ratio are left out. */
    static String svg(List<Standing> standings) {
        return new Chart(standings.stream()
                        .filter(row -> !row.ratios().isEmpty() && target(row).isPresent())
                        .toList())
                .draw();
    }

    private static Optional<Double> target(Standing row) {
        Matcher ratio = RATIO.matcher(row.target().equals("level") ? "1x" : row.target());
        return ratio.matches() ? Optional.of(Double.parseDouble(ratio.group(1))) : Optional.empty();
    }

    private String draw() {
        long groups = rows.stream().map(row -> row.servers).distinct().count();
        double bottom = TOP + LINE * (rows.size() + 1.5 * groups);
        double width = right + 4 * MARGIN;
        double height = bottom + 2 * MARGIN;
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%s' height='%s' viewBox='0 0 %1$s %2$s' role='img'>",
                width, height);
        svg.append(STYLE);
        add("<rect class='page' width='100%%' height='100%%' rx='6'/>");
        text("title", MARGIN, 24, "start", "How many times better Paddock is than ZooKeeper's best set-up");
        legend(48);
        for (double tick : TICKS) {
            if (tick >= lowest && tick <= highest) {
                line(tick == 1 ? "level" : "grid", x(tick), TOP, x(tick), bottom);
                String label = tick == 1 ? "level" : plain(tick) + "x";
                text("note", x(tick), TOP - 8, "middle", label);
                text("note", x(tick), bottom + 12, "middle", label);
            }
        }
        double y = TOP - LINE / 2.0;
        int servers = 0;
        for (Standing row : rows) {
            if (row.servers != servers) {
                servers = row.servers;
                y += 1.5 * LINE;
                text("group", MARGIN, y, "start", Report.servers(servers));
            }
            y += LINE;
            row(row, y);
        }
        return svg.append("</svg>\n").toString();
    }

    private void legend(double y) {
        line("target", MARGIN + 4, y - 7, MARGIN + 4, y + 7);
        text("note", MARGIN + 14, y, "start", "Target");
        dot("met", 100, y);
        text("note", 112, y, "start", "Median, target met");
        dot("missed", 254, y);
        text("note", 266, y, "start", "Median, target missed");
        line("met range", 424, y, 448, y);
        text("note", 458, y, "start", "Range over runs");
    }

    private void row(Standing row, double y) {
        List<Double> ratios = row.ratios();
        double median = Scoreboard.median(ratios);
        double target = target(row).orElseThrow();
        String verdict = median >= target ? "met" : "missed";
        text("label", MARGIN, y, "start", row.row.title());
        line(verdict + " range", x(Collections.min(ratios)), y, x(Collections.max(ratios)), y);
        line("target", x(target), y - 7, x(target), y + 7);
        dot(verdict, x(median), y);
        text("label", right + 3 * MARGIN, y, "end", Report.ratio(median));
    }

    private double x(double ratio) {
        return left + (right - left) * Math.log(ratio / lowest) / Math.log(highest / lowest);
    }

    private void text(String style, double x, double y, String anchor, String words) {
        add(
                "<text class='%s' x='%s' y='%s' text-anchor='%s'>%s</text>",
                style, x, y, anchor, words.replace("&", "&amp;").replace("<", "&lt;"));
    }

    private void line(String style, double x1, double y1, double x2, double y2) {
        add("<line class='%s' x1='%s' y1='%s' x2='%s' y2='%s'/>", style, x1, y1, x2, y2);
    }

    private void dot(String style, double x, double y) {
        add("<circle class='%s' cx='%s' cy='%s' r='4'/>", style, x, y);
    }

    private void add(String element, Object... values) {
        svg.append(element.formatted(Stream.of(values)
                        .map(value -> value instanceof Double number ? plain(number) : value)
                        .toArray()))
                .append('\n');
    }

    private static String plain(double number) {
        return String.format(Locale.ROOT, "%.1f", number).replace(".0", "");
    }
}
