package dev.tripcount.format.callgrind;

import dev.tripcount.format.Lines;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.text.Words;

/** Tells whether a file is whole. The format has no last line, but its main producers each have one of their own. */
final class EndOfFileCheck {
    private final Lines lines;
    private final ReadContext context;
    private boolean valgrind;
    private boolean owesSummary;
    private boolean hasSummary;
    private boolean partOpen;
    private boolean anyPart;
    private boolean costsDue;
    private long partCost;

    EndOfFileCheck(Lines lines, ReadContext context) {
        this.lines = lines;
        this.context = context;
    }

    void creator(String name) {
        valgrind = name.startsWith("callgrind");
        owesSummary |= name.startsWith("xdebug");
    }

    /** Cachegrind names no creator, but describes its caches, as Callgrind does. */
    void description(String text) {
        owesSummary |= !valgrind && text.startsWith("I1 cache");
    }

    boolean byValgrind() {
        return valgrind;
    }

    /** The line that Xdebug puts before each run when it appends. */
    void banner() {
        owesSummary = true;
        costsDue = true;
    }

    void startPart() {
        if (anyPart) {
            checkSummary();
        }
        anyPart = true;
        hasSummary = false;
        partCost = 0;
        partOpen = true;
        costsDue = true;
    }

    /** For a line that starts a part, or names a function or a file. */
    void expectCosts() {
        costsDue = true;
    }

    void cost(long own) {
        partCost = Counts.add(partCost, own);
        partOpen = true;
        costsDue = false;
    }

    /** Xdebug 2 writes it inside its last function, between the name and the costs. */
    void summary() {
        hasSummary = true;
    }

    void totals(long total) {
        if (total != partCost) {
            if (lines.endedMidLine()) {
                throw lines.truncated("inside its totals: line");
            }
            context.warn("The file's totals: line says " + Words.count(total) + ", but its costs add up to "
                    + Words.count(partCost) + ".");
        }
        partCost = 0;
        partOpen = false;
        costsDue = false;
    }

    void check() {
        if (valgrind && partOpen) {
            throw lines.truncated("before the totals: line that Valgrind ends with");
        }
        if (costsDue) {
            throw lines.truncated("where costs should follow");
        }
        checkSummary();
    }

    /** Only a warning, since a PHP process that was killed leaves such a file, and what it holds is right. */
    private void checkSummary() {
        if (owesSummary && !hasSummary) {
            context.warn("A run lacks its closing summary: line, so the file is truncated or the program was killed."
                    + " Functions are missing, and the total is too low.");
        }
    }
}
