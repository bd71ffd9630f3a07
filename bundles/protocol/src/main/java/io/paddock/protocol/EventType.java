package io.paddock.protocol;

/** What a watch notification reports. */
public enum EventType {
    CREATED(1),
    DELETED(2),
    DATA_CHANGED(3),
    CHILDREN_CHANGED(4);

    private final int number;

    EventType(int number) {
        this.number = number;
    }

    public int number() {
        return number;
    }
}
