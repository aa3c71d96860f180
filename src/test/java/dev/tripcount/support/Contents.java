package dev.tripcount.support;

import dev.tripcount.profile.ProducerRecords;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Stacks;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Everything in a profile, in a form whose equality compares arrays by value, and ignores the order of stacks. */
public record Contents(Profile sections, Map<List<Stacks.Frame>, Long> stacks, List<?> counters, String tests) {

    public static Contents of(Profile profile) {
        Profile sections = new Profile(
                profile.header(),
                profile.functions(),
                profile.branches(),
                profile.loops(),
                profile.blocks(),
                profile.indirectCalls(),
                Stacks.NONE,
                profile.callCosts(),
                profile.inlinedSites(),
                ProducerRecords.NONE,
                List.of());
        List<?> counters = profile.counters().stream()
                .map(it ->
                        List.of(it.key(), Arrays.toString(it.counters()), it.values(), it.bitmap(), it.bitmapBytes()))
                .toList();
        return new Contents(
                sections, weights(profile.stacks()), counters, Api.JSON.writeValueAsString(profile.tests()));
    }

    private static Map<List<Stacks.Frame>, Long> weights(Stacks stacks) {
        Map<List<Stacks.Frame>, Long> weights = new HashMap<>();
        for (int node = 0; node < stacks.size(); node++) {
            if (stacks.weights()[node] > 0) {
                weights.merge(stacks.upFrom(node).mapToObj(stacks::frame).toList(), stacks.weights()[node], Long::sum);
            }
        }
        return weights;
    }
}
