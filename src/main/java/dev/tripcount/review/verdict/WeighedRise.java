package dev.tripcount.review.verdict;

import dev.tripcount.review.Acceptance;
import dev.tripcount.rule.Effect;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A rise once mutes and acceptances have been taken out of its whole.
 *
 * @param acceptance the one that covers it
 * @param minor whether the whole passes without what was taken out, so that this fails nothing
 */
record WeighedRise(Rise rise, @Nullable Acceptance acceptance, boolean minor) {

    /** @param parts all of one commit's, split by the mutes */
    static List<WeighedRise> of(List<Rise> parts, Function<Rise, Optional<Acceptance>> cover) {
        List<WeighedRise> covered = parts.stream()
                .map(part -> new WeighedRise(part, cover.apply(part).orElse(null), false))
                .toList();
        Map<List<Boolean>, Double> takenOut = covered.stream()
                .filter(it -> !it.fails())
                .collect(Collectors.toMap(
                        WeighedRise::whole, it -> it.rise().finding().added(), Double::sum));
        return covered.stream()
                .map(it -> {
                    Effect effect = it.rise().finding().effect();
                    boolean passes = effect != null
                            && effect.excess() != null
                            && takenOut.getOrDefault(it.whole(), 0.0) > effect.excess();
                    return new WeighedRise(it.rise(), it.acceptance(), it.fails() && passes);
                })
                .toList();
    }

    /** A commit has up to three: all that was compared, the tests that failed by themselves, and a drift. */
    private List<Boolean> whole() {
        return List.of(rise.finding().drift(), rise.finding().tests() == null);
    }

    boolean fails() {
        return !rise.muted() && acceptance == null && !minor;
    }
}
