package io.paddock.shell.output;

import io.paddock.json.Fields;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Aligns rows by the widths of the first thousand, and so holds no more than those. */
final class Table implements Listing {
    private static final int ROWS_MEASURED = 1000;
    /** One long value sticks out, rather than pushing every row off the screen. */
    private static final int MAX_WIDTH = 48;

    private final Output out;
    private final List<List<String>> held = new ArrayList<>();
    private int[] widths = {};
    private boolean[] numeric = {};
    private int rows;

    Table(Output out) {
        this.out = out;
    }

    @Override
    public void add(Object item) throws IOException {
        if (!(item instanceof Fields row)) {
            out.line(Cells.text(item));
            return;
        }
        if (rows == 0) {
            widths = new int[row.byName().size()];
            numeric = new boolean[widths.length];
            hold(row.byName().keySet().stream().map(Cells::heading).toList());
        }
        List<String> cells = row.byName().values().stream().map(Cells::text).toList();
        if (++rows > ROWS_MEASURED) {
            close();
            print(cells);
            return;
        }
        int column = 0;
        for (Object value : row.byName().values()) {
            numeric[column++] |= value instanceof Number;
        }
        hold(cells);
    }

    private void hold(List<String> cells) {
        held.add(cells);
        for (int i = 0; i < widths.length; i++) {
            widths[i] = Math.max(widths[i], Math.min(MAX_WIDTH, cells.get(i).length()));
        }
    }

    private void print(List<String> cells) throws IOException {
        var line = new StringBuilder();
        for (int i = 0; i < widths.length; i++) {
            String cell = cells.get(i);
            String padding = " ".repeat(Math.max(0, widths[i] - cell.length()));
            line.append(numeric[i] ? padding + cell : cell + padding).append("  ");
        }
        out.line(line.toString().stripTrailing());
    }

    @Override
    public void close() throws IOException {
        for (List<String> cells : held) {
            print(cells);
        }
        held.clear();
    }
}
