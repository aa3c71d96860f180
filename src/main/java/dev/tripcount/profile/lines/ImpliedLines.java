package dev.tripcount.profile.lines;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.profile.Block;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.profile.location.Owners;
import dev.tripcount.profile.location.SourceLine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The figures for each line that follow from a profile's other sections, for a format that does not list them. */
public final class ImpliedLines {

    private ImpliedLines() {}

    public static List<FunctionLines> of(Profile profile) {
        LineCounter lines = new LineCounter(bytes -> {});
        if (profile.stacks().size() > 0) {
            addStacks(profile, lines);
        } else if (!profile.producerRecords().holdBlocks()) {
            addBlocks(profile, lines);
        }
        return lines.build();
    }

    /** A stack counts towards a line's total once, at its outermost frame on that line. */
    private static void addStacks(Profile profile, LineCounter lines) {
        Stacks stacks = profile.stacks();
        int[] functions = stacks.functionsOfFrames(profile.functions());
        Map<SourceLine, Integer> ids = new HashMap<>();
        @Nullable SourceLine[] places = new SourceLine[functions.length];
        int[] lineOfFrame = new int[functions.length];
        for (int frame = 0; frame < functions.length; frame++) {
            places[frame] = place(
                    profile,
                    profile.functions().get(functions[frame]),
                    stacks.frames().get(frame));
            lineOfFrame[frame] = ids.computeIfAbsent(places[frame], added -> ids.size());
        }
        long[] below = stacks.totals();
        long[] selves = new long[functions.length];
        long[] totals = new long[functions.length];
        int[] open = new int[ids.size()];
        stacks.walk(new Stacks.Visitor() {
            @Override
            public void enter(int node) {
                int frame = stacks.frameIds()[node];
                selves[frame] += stacks.weights()[node];
                totals[frame] += open[lineOfFrame[frame]]++ == 0 ? below[node] : 0;
            }

            @Override
            public void leave(int node) {
                open[lineOfFrame[stacks.frameIds()[node]]]--;
            }
        });
        for (int frame = 0; frame < functions.length; frame++) {
            SourceLine place = places[frame];
            if (place != null && selves[frame] + totals[frame] != 0) {
                lines.in(stacks.frames().get(frame).function(), place.file())
                        .add(new LineCost(place.line(), selves[frame], UNKNOWN, totals[frame]));
            }
        }
    }

    private static @Nullable SourceLine place(Profile profile, FunctionCounts function, Stacks.Frame frame) {
        SourceLine start = SourceLine.of(function.symbol(), profile.measure());
        // Where the file is part of the function's name, so is the line that ran.
        return start == null || (function.symbol().file() == null && frame.line() == 0)
                ? start
                : new SourceLine(start.file(), frame.line());
    }

    /** A block may run over several lines, so its cost cannot be given to the first. Its count can. */
    private static void addBlocks(Profile profile, LineCounter lines) {
        Locations locations = new Locations(profile);
        int[] owners = Owners.of(profile.functions(), profile.blocks());
        Map<Integer, Map<SourceLine, Long>> busiest = new HashMap<>();
        for (int i = 0; i < owners.length; i++) {
            Block block = profile.blocks().get(i);
            SourceLine place = owners[i] < 0
                    ? null
                    : locations.of(block, profile.functions().get(owners[i])).source();
            if (place != null) {
                busiest.computeIfAbsent(owners[i], added -> new HashMap<>())
                        .merge(place, block.executions(), Counts::max);
            }
        }
        busiest.forEach((owner, counts) -> counts.forEach((place, count) ->
                lines.in(profile.functions().get(owner).key(), place.file()).count(place.line(), count)));
    }
}
