package dev.tripcount.diff;

import java.util.HashMap;
import java.util.Map;

/** Pairs two items only if each is the other's single best candidate. Ties stay unpaired, to avoid guessing. */
final class BestPairs {
    private record Best(String partner, int score, boolean tied) {
        Best or(Best other) {
            if (score == other.score) {
                return new Best(partner, score, true);
            }
            return score > other.score ? this : other;
        }
    }

    private final Map<String, Best> ofBase = new HashMap<>();
    private final Map<String, Best> ofHead = new HashMap<>();

    /** @param score 0 if there is no evidence for the pair */
    void offer(String base, String head, int score) {
        if (score > 0) {
            ofBase.merge(base, new Best(head, score, false), Best::or);
            ofHead.merge(head, new Best(base, score, false), Best::or);
        }
    }

    Map<String, String> mutual() {
        Map<String, String> pairs = new HashMap<>();
        ofBase.forEach((base, best) -> {
            if (!best.tied() && new Best(base, best.score(), false).equals(ofHead.get(best.partner()))) {
                pairs.put(base, best.partner());
            }
        });
        return pairs;
    }
}
