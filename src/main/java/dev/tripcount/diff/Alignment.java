package dev.tripcount.diff;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Pairs two lists of things that are known only by their places, keeping their order. Like a diff, it looks for the
 * cheapest edit script of what was added, removed, shifted and changed. What two equally cheap scripts disagree on stays alone.
 */
final class Alignment {
    /** @param number the line, offset or serial number that an edit shifts */
    record Place(long number, String rest) {}

    /** How far the counts of two things are apart, from 0 to 1. */
    interface Distance {
        double between(int base, int head);
    }

    // Whatever its counts, a thing that keeps its place costs less than one gone and one new.
    private static final long ALONE = 400;
    private static final long OTHER_COUNTS = 600;
    private static final long OTHER_REST = 100;
    private static final long EXPECTED_SHIFT = 50;
    private static final long EXPLAINED_SHIFT = 150;
    private static final long UNEXPLAINED_SHIFT = 600;

    /** Leaves room below each cost for the lean that finds ties. */
    private static final long UNIT = 1L << 24;

    private static final long MOST_CELLS = 250_000;

    /** An edit script up to its last pair. Its cost is counted from that of leaving everything alone. */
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
     * @param firstShift how far the places are known to have moved together
     * @param shiftsExpected whether places move without anything being added or removed, as lines do
     */
    Alignment(List<Place> base, List<Place> head, long firstShift, boolean shiftsExpected, Distance distance) {
        this.base = base;
        this.head = head;
        this.distance = distance;
        this.shiftsExpected = shiftsExpected && base.size() == head.size();
        this.start = new EditScript(-1, -1, firstShift, 0, null);
    }

    /** Whether things that keep their places are sure to be paired so, given the sum of their distances. */
    static boolean staysInPlace(double distance) {
        return OTHER_COUNTS * distance < 2 * ALONE;
    }

    static boolean canAlign(int baseSize, int headSize) {
        return baseSize == headSize || (long) baseSize * headSize <= MOST_CELLS;
    }

    /** For each of the base, its partner in the head, or −1. */
    int[] partners() {
        boolean tooLong = (long) base.size() * head.size() > MOST_CELLS;
        if (base.size() == head.size()) {
            EditScript inOrder = start;
            for (int i = 0; i < base.size(); i++) {
                inOrder = extend(inOrder, i, i, 0);
            }
            // Any other edit script leaves two alone.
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

    /** A shift pays off only over several pairs, so each cell keeps the best edit script that ends in its own pair too. */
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
