package io.paddock.tree;

import static java.util.Objects.requireNonNull;

import io.paddock.wire.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An immutable B+ tree of {@link Keyed} values, in unsigned byte order. A change copies one page on each level, and
 * shares the rest.
 *
 * <p>A place is the slot taken on each level, the top one's in the lowest bits. It holds until a value is added or removed.
 */
final class BTree implements Iterable<Object> {
    static final BTree EMPTY = new BTree(new Object[0], null);

    private static final int MAX_SLOTS = 32;
    private static final int MIN_SLOTS = MAX_SLOTS / 4;

    /** A long then has room for ten levels, and so for as many values as an int can count. */
    private static final int SLOT_BITS = 6;

    /** Values in a leaf; pages in an inner page. */
    private final Object[] slots;
    /** In an inner page, separator {@code i} is a bare key: above all of slot {@code i}, and none of the next. */
    private final Object @Nullable [] separators;

    private BTree(Object[] slots, Object @Nullable [] separators) {
        this.slots = slots;
        this.separators = separators;
    }

    /** Builds a tree in linear time from values in ascending order. */
    static BTree ofSorted(List<Object> values) {
        if (values.isEmpty()) {
            return EMPTY;
        }
        List<Object> level = values;
        for (boolean leaves = true; leaves || level.size() > 1; leaves = false) {
            int pageCount = (level.size() + MAX_SLOTS - 1) / MAX_SLOTS;
            List<Object> pages = new ArrayList<>(pageCount);
            for (long page = 0; page < pageCount; page++) {
                int from = (int) (page * level.size() / pageCount);
                int to = (int) ((page + 1) * level.size() / pageCount);
                Object[] slots = level.subList(from, to).toArray();
                pages.add(leaves ? new BTree(slots, null) : above(slots));
            }
            level = pages;
        }
        return (BTree) level.get(0);
    }

    private static BTree above(Object[] pages) {
        Object[] separators = new Object[pages.length - 1];
        Arrays.setAll(separators, i -> ((BTree) pages[i + 1]).lowestKey());
        return new BTree(pages, separators);
    }

    @Nullable
    Object get(Slice key) {
        return get(key.array(), key.offset(), key.offset() + key.length());
    }

    @Nullable
    Object get(byte[] key, int from, int to) {
        long place = locate(key, from, to);
        return place < 0 ? null : at(place);
    }

    long locate(Slice key) {
        return locate(key.array(), key.offset(), key.offset() + key.length());
    }

    /** The place of the key's value; if there is none, the complement of the place that it would take. */
    long locate(byte[] key, int from, int to) {
        long head = Keyed.head(key, from, to);
        long place = 0;
        BTree page = this;
        for (int shift = 0; ; shift += SLOT_BITS) {
            int found = Keyed.search(page.separators == null ? page.slots : page.separators, head, key, from, to);
            if (page.separators == null) {
                return found < 0 ? ~(place | (long) ~found << shift) : place | (long) found << shift;
            }
            int slot = found < 0 ? ~found : found + 1;
            place |= (long) slot << shift;
            page = page.child(slot);
        }
    }

    Object at(long place) {
        BTree page = this;
        long rest = place;
        for (; page.separators != null; rest >>>= SLOT_BITS) {
            page = page.child(topSlot(rest));
        }
        return page.slots[topSlot(rest)];
    }

    /** Adds {@code value}, or replaces the one with its key. */
    BTree with(Object value) {
        byte[] packed = Keyed.packedOf(value);
        long place = locate(packed, Keyed.KEY_START, Keyed.keyEnd(packed));
        if (place >= 0) {
            return replacing(place, value);
        }
        BTree root = insert(~place, value);
        return root.slots.length > MAX_SLOTS ? root.split() : root;
    }

    /** {@code value} must have the key of the one that it replaces. */
    BTree replacing(long place, Object value) {
        int slot = topSlot(place);
        Object changed = separators == null ? value : child(slot).replacing(place >>> SLOT_BITS, value);
        return new BTree(replace(slots, slot, changed), separators);
    }

    BTree without(Slice key) {
        long place = locate(key);
        return place < 0 ? this : without(place);
    }

    BTree without(long place) {
        BTree root = remove(place);
        return root.separators != null && root.slots.length == 1 ? root.child(0) : root;
    }

    private static int topSlot(long place) {
        return (int) place & ((1 << SLOT_BITS) - 1);
    }

    /** The result may be one slot too full; the caller splits it. */
    private BTree insert(long place, Object value) {
        int slot = topSlot(place);
        return separators == null
                ? new BTree(splice(slots, slot, 0, value), null)
                : withChild(slot, child(slot).insert(place >>> SLOT_BITS, value));
    }

    /** The result may be too empty; the caller merges it. */
    private BTree remove(long place) {
        int slot = topSlot(place);
        if (separators == null) {
            return new BTree(splice(slots, slot, 1), null);
        }
        BTree shrunk = child(slot).remove(place >>> SLOT_BITS);
        if (shrunk.slots.length >= MIN_SLOTS) {
            return withChild(slot, shrunk);
        }
        int left = Math.max(0, slot - 1);
        BTree merged = left == slot
                ? shrunk.join(separators[left], child(left + 1))
                : child(left).join(separators[left], shrunk);
        return new BTree(splice(slots, left + 1, 1), splice(separators, left, 1)).withChild(left, merged);
    }

    private BTree withChild(int index, BTree child) {
        if (child.slots.length <= MAX_SLOTS) {
            return new BTree(replace(slots, index, child), separators);
        }
        BTree halves = child.split();
        return new BTree(
                splice(slots, index, 1, halves.slots),
                splice(requireNonNull(separators), index, 0, requireNonNull(halves.separators)));
    }

    /** A page above this one's two halves. */
    private BTree split() {
        int middle = slots.length / 2;
        return above(new Object[] {range(0, middle), range(middle, slots.length)});
    }

    private BTree range(int from, int to) {
        return new BTree(
                Arrays.copyOfRange(slots, from, to),
                separators == null ? null : Arrays.copyOfRange(separators, from, to - 1));
    }

    private BTree join(Object separator, BTree right) {
        return new BTree(
                splice(slots, slots.length, 0, right.slots),
                separators == null
                        ? null
                        : splice(splice(requireNonNull(right.separators), 0, 0, separator), 0, 0, separators));
    }

    /** A copy, so that a separator does not keep a deleted value's data alive. */
    private Object lowestKey() {
        return separators == null ? Keyed.bare(Keyed.keyOf(slots[0])) : child(0).lowestKey();
    }

    /** The levels of pages, this one included. */
    int height() {
        return separators == null ? 1 : 1 + child(0).height();
    }

    /** Puts this page's values or pages, in order, at the front of {@code rest}. */
    void pushSlots(Deque<Object> rest) {
        for (int i = slots.length - 1; i >= 0; i--) {
            rest.addFirst(slots[i]);
        }
    }

    private BTree child(int index) {
        return (BTree) slots[index];
    }

    private static Object[] replace(Object[] array, int index, Object element) {
        Object[] copy = array.clone();
        copy[index] = element;
        return copy;
    }

    private static Object[] splice(Object[] array, int index, int removed, Object... added) {
        Object[] copy = new Object[array.length - removed + added.length];
        System.arraycopy(array, 0, copy, 0, index);
        System.arraycopy(added, 0, copy, index, added.length);
        System.arraycopy(array, index + removed, copy, index + added.length, array.length - index - removed);
        return copy;
    }

    @Override
    public void forEach(Consumer<? super Object> visitor) {
        for (Object slot : slots) {
            if (separators == null) {
                visitor.accept(slot);
            } else {
                ((BTree) slot).forEach(visitor);
            }
        }
    }

    /** Visits values in order, from the first whose key is {@code key} or above, until {@code visitor} says false. */
    void visitFrom(Slice key, Predicate<Object> visitor) {
        long place = locate(key);
        visitFrom(place < 0 ? ~place : place, visitor);
    }

    private boolean visitFrom(long place, Predicate<Object> visitor) {
        long below = place >>> SLOT_BITS;
        for (int slot = topSlot(place); slot < slots.length; slot++, below = 0) {
            if (!(separators == null ? visitor.test(slots[slot]) : child(slot).visitFrom(below, visitor))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public Iterator<Object> iterator() {
        return iterator(value -> value);
    }

    <T> Iterator<T> iterator(Function<Object, T> view) {
        return new Iterator<>() {
            private int next;
            private Iterator<T> below = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                return next < slots.length || below.hasNext();
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                if (separators == null) {
                    return view.apply(slots[next++]);
                }
                if (!below.hasNext()) {
                    below = child(next++).iterator(view);
                }
                return below.next();
            }
        };
    }
}
