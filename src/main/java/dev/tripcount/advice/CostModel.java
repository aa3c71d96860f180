package dev.tripcount.advice;

import static dev.tripcount.profile.Counts.known;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Block;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Ranking;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.profile.location.Owners;
import dev.tripcount.profile.text.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A run's work in operations, which are instructions or bytecodes. Event counts are converted to operations. */
final class CostModel {
    static final Set<String> OPERATIONS = Set.of("bytecodes", "instructions", "operations", "ops", "steps");

    /**
     * Operations per event. An interpreter's events (blocks, branches and trips) overlap; a compiler counts few blocks.
     */
    private static final double INTERPRETER_EVENT = 3;

    private static final double COMPILER_EVENT = 8;

    final Platform platform;
    final Profile profile;
    final Locations locations;
    private final double[] operations;
    private final String unit;
    private final double total;

    CostModel(Analysis analysis, Platform platform) {
        this.platform = platform;
        this.profile = analysis.profile();
        this.locations = new Locations(profile);
        this.unit = platform.compiled() ? "instructions" : "bytecodes";
        this.operations = new double[profile.functions().size()];
        boolean counted = OPERATIONS.contains(profile.measure().weightUnit());
        if (!counted
                && profile.blocks().stream().anyMatch(block -> block.instructions() > 0)
                && profile.blocks().stream().allMatch(block -> known(block.instructions()))) {
            sumBlocks();
        } else {
            // With only call counts, every function would look tiny.
            boolean sized = counted
                    || !profile.blocks().isEmpty()
                    || !profile.branches().isEmpty();
            double each = counted ? 1 : platform.compiled() ? COMPILER_EVENT : INTERPRETER_EVENT;
            Ranking ranking = analysis.ranking();
            Arrays.setAll(
                    operations,
                    i -> sized && known(ranking.weight(i)) ? each * (double) ranking.weight(i) : Double.NaN);
            if (platform != Platform.SOURCE_COUNTS) {
                ranking.gaps().keySet().forEach(i -> operations[i] = Double.NaN);
            }
        }
        total = Arrays.stream(operations).sum();
    }

    private void sumBlocks() {
        int[] owners = Owners.of(profile.functions(), profile.blocks());
        for (int i = 0; i < owners.length; i++) {
            Block block = profile.blocks().get(i);
            if (owners[i] >= 0) {
                operations[owners[i]] += known(block.executions())
                        ? (double) block.executions() * (double) block.instructions()
                        : Double.NaN;
            }
        }
    }

    /** A function's own operations. NaN, which fails every comparison, if they are unknown. */
    double operations(@Nullable FunctionCounts function) {
        double own = function == null ? 0 : operations[Keyed.indexOf(profile.functions(), function.key())];
        return own > 0 ? own : Double.NaN;
    }

    /** NaN if any part is unknown, since every share would then be too large. */
    double total() {
        return total;
    }

    /** The keys that an indirect call may have among its callees' call sites, which some formats give by line. */
    List<String> callSiteKeys(IndirectCall site) {
        Location place = locations.of(site);
        return List.of(site.location(), place.functionKey() + ":" + place.line());
    }

    /** Such as "14 instructions", with "about" where they were converted. */
    String words(double amount) {
        boolean exact = OPERATIONS.contains(profile.measure().weightUnit());
        return (exact ? "" : "about ") + Words.number(exact ? amount : Math.rint(amount)) + " "
                + (exact ? profile.measure().weightUnit() : unit);
    }
}
