package io.paddock.benchmark;

/** Where a measurement reports. */
interface Figures {
    void add(Row row, double value);
}
