package dev.tripcount.support;

import dev.tripcount.profile.Parts;
import dev.tripcount.profile.ProducerRecords;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.llvm.CounterRecords;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Everything in a profile, in a form whose equality compares arrays by value, and ignores the order of stacks. */
public record Contents(Profile sections, Map<List<Stacks.Frame>, Long> stacks, List<?> counters, List<?> tests) {

    public static Contents of(Profile profile) {
        Profile sections = profile.copy()
                .stacks(Stacks.NONE)
                .producerRecords(ProducerRecords.NONE)
                .tests(List.of())
                .lines(List.of())
                .parts(Parts.NONE)
                .build();
        List<?> counters = CounterRecords.in(profile).stream()
                .map(it ->
                        List.of(it.key(), Arrays.toString(it.counters()), it.values(), it.bitmap(), it.bitmapBytes()))
                .toList();
        return new Contents(
                sections,
                weights(profile.stacks()),
                counters,
                profile.tests().stream()
                        .map(test -> List.of(test.key(), test.signature(), test.selfCosts()))
                        .toList());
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
