package dev.tripcount.diff;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aligns two ordered lists whose items are identified only by position. Like a diff, it finds the cheapest edit script
 * of additions, removals, shifts and changes. Where two equally cheap scripts disagree, the item stays unpaired.
 */
final class Alignment {
    /** @param number the line, offset or serial number that an edit shifts */
    record Place(long number, String rest) {}

    /** The distance between two items' counts, from 0 to 1. */
    interface Distance {
        double between(int base, int head);
    }

    // Whatever its counts, pairing an item that keeps its position costs less than one removal plus one addition.
    private static final long ALONE = 400;
    private static final long OTHER_COUNTS = 600;
    private static final long OTHER_REST = 100;
    private static final long EXPECTED_SHIFT = 50;
    private static final long EXPLAINED_SHIFT = 150;
    private static final long UNEXPLAINED_SHIFT = 600;

    /** Scales each cost, to leave room for the small bias ({@code lean}) that detects ties. */
    private static final long UNIT = 1L << 24;

    private static final long MOST_CELLS = 250_000;

    /** An edit script up to its last pair. Its cost is relative to leaving every item unpaired. */
    private record EditScript(
            int base,
            int head,
            long shift,
            long cost,
            @Nullable EditScript before) {}

    private final List<Place> base;
    private final List<Place> head;
    private final Distance distance;
    private final boolean shiftsExpected;
    private final EditScript start;

    /**
     * @param firstShift a known offset that applies to all positions
     * @param shiftsExpected whether positions move without anything being added or removed, as lines do
     */
    Alignment(List<Place> base, List<Place> head, long firstShift, boolean shiftsExpected, Distance distance) {
        this.base = base;
        this.head = head;
        this.distance = distance;
        this.shiftsExpected = shiftsExpected && base.size() == head.size();
        this.start = new EditScript(-1, -1, firstShift, 0, null);
    }

    /** Whether items that keep their positions are sure to be paired in place, given the sum of their distances. */
    static boolean staysInPlace(double distance) {
        return OTHER_COUNTS * distance < 2 * ALONE;
    }

    static boolean canAlign(int baseSize, int headSize) {
        return baseSize == headSize || (long) baseSize * headSize <= MOST_CELLS;
    }

    /** For each base item, the index of its partner in the head, or −1. */
    int[] partners() {
        boolean tooLong = (long) base.size() * head.size() > MOST_CELLS;
        if (base.size() == head.size()) {
            EditScript inOrder = start;
            for (int i = 0; i < base.size(); i++) {
                inOrder = extend(inOrder, i, i, 0);
            }
            // Any other edit script leaves at least two items unpaired.
            if (tooLong || inOrder.cost() < -2 * ALONE * UNIT * (base.size() - 1)) {
                return partners(inOrder);
            }
        }
        if (tooLong) {
            return partners(start);
        }
        int[] partners = partners(cheapest(1));
        int[] others = partners(cheapest(-1));
        Arrays.setAll(partners, i -> partners[i] == others[i] ? partners[i] : -1);
        return partners;
    }

    private int[] partners(EditScript last) {
        int[] partners = new int[base.size()];
        Arrays.fill(partners, -1);
        for (EditScript script = last; script != null && script.base() >= 0; script = script.before()) {
            partners[script.base()] = script.head();
        }
        return partners;
    }

    /**
     * A shift pays off only over several pairs, so each cell also keeps the best script that ends in that cell's pair.
     */
    private EditScript cheapest(int lean) {
        EditScript[] best = new EditScript[head.size() + 1];
        Arrays.fill(best, start);
        EditScript[] paired = best.clone();
        for (int i = 0; i < base.size(); i++) {
            EditScript[] bestAbove = best.clone();
            EditScript[] pairedAbove = paired.clone();
            for (int j = 0; j < head.size(); j++) {
                paired[j + 1] = cheaper(extend(pairedAbove[j], i, j, lean), extend(bestAbove[j], i, j, lean));
                EditScript alone = lean > 0 ? cheaper(best[j], bestAbove[j + 1]) : cheaper(bestAbove[j + 1], best[j]);
                best[j + 1] = cheaper(alone, paired[j + 1]);
            }
        }
        return best[head.size()];
    }

    private static EditScript cheaper(EditScript one, EditScript other) {
        return other.cost() < one.cost() ? other : one;
    }

    private EditScript extend(EditScript script, int i, int j, int lean) {
        long shift = head.get(j).number() - base.get(i).number();
        long cost = Math.round(OTHER_COUNTS * distance.between(i, j)) - 2 * ALONE;
        if (!base.get(i).rest().equals(head.get(j).rest())) {
            cost += OTHER_REST;
        }
        if (shift != script.shift()) {
            long added = (long) (j - script.head()) - (i - script.base());
            long ofEdit = shift - script.shift() == added ? EXPLAINED_SHIFT : UNEXPLAINED_SHIFT;
            cost += shiftsExpected ? EXPECTED_SHIFT : ofEdit;
        }
        return new EditScript(i, j, shift, script.cost() + cost * UNIT + (long) lean * (j - i), script);
    }
}
