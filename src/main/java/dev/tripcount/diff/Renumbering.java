package dev.tripcount.diff;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Matches anonymous functions, and same-named functions in one file, whose serial numbers an edit has changed. */
final class Renumbering {
    /** Appended to the key of a removed function if another function now has its number. */
    private static final String GONE = " (removed)";

    private record Member(int index, NumberedKey numbered) {
        Alignment.Place place() {
            return numbered.place();
        }
    }

    private final Weights head;
    private final @Nullable Member[] members;
    private final Map<String, List<Member>> families = new HashMap<>();

    Renumbering(Weights head) {
        this.head = head;
        this.members = new Member[head.keys().length];
        for (int i = 0; i < members.length; i++) {
            NumberedKey numbered = NumberedKey.of(head.keys()[i]);
            if (numbered != null) {
                Member member = new Member(i, numbered);
                members[i] = member;
                add(families, member);
            }
        }
    }

    private static void add(Map<String, List<Member>> families, Member member) {
        families.computeIfAbsent(member.numbered().family(), family -> new ArrayList<>(2))
                .add(member);
    }

    /** @param sameKey for each of the base's keys its position in the head, or −1 */
    Map<String, String> match(Weights base, int[] sameKey) {
        Map<String, List<Member>> baseFamilies = new HashMap<>();
        int[] inBase = new int[members.length];
        Arrays.fill(inBase, -1);
        for (int i = 0; i < sameKey.length; i++) {
            NumberedKey numbered = sameKey[i] < 0 ? NumberedKey.of(base.keys()[i]) : null;
            if (sameKey[i] >= 0) {
                inBase[sameKey[i]] = i;
            } else if (numbered != null) {
                add(baseFamilies, new Member(i, numbered));
            }
        }
        if (families.isEmpty() && baseFamilies.isEmpty()) {
            return Map.of();
        }
        CostDistance costDistance = new CostDistance(base, head, scale(base, sameKey));
        Set<String> all = new HashSet<>(baseFamilies.keySet());
        families.forEach((family, inHead) -> {
            if (all.contains(family) || !isSteady(inHead, inBase, costDistance)) {
                all.add(family);
                inHead.stream()
                        .filter(member -> inBase[member.index()] >= 0)
                        .forEach(member -> add(baseFamilies, new Member(inBase[member.index()], member.numbered())));
            }
        });
        Map<String, String> renames = new HashMap<>();
        for (String family : all) {
            List<Member> before = inOrder(family, baseFamilies, base);
            List<Member> after = inOrder(family, families, head);
            int[] partners = new Alignment(
                            before.stream().map(Member::place).toList(),
                            after.stream().map(Member::place).toList(),
                            0,
                            byPosition(before) || byPosition(after),
                            (i, j) -> costDistance.distance(
                                    before.get(i).index(), after.get(j).index()))
                    .partners();
            Set<Integer> taken = new HashSet<>();
            Arrays.stream(partners)
                    .filter(partner -> partner >= 0)
                    .forEach(partner -> taken.add(after.get(partner).index()));
            for (int i = 0; i < partners.length; i++) {
                int index = before.get(i).index();
                if (partners[i] >= 0 && after.get(partners[i]).index() != sameKey[index]) {
                    renames.put(
                            base.keys()[index],
                            head.keys()[after.get(partners[i]).index()]);
                } else if (partners[i] < 0 && taken.contains(sameKey[index])) {
                    renames.put(base.keys()[index], base.keys()[index] + GONE);
                }
            }
        }
        return renames;
    }

    /** Most families have the same members at much the same costs, and need no aligning. */
    private static boolean isSteady(List<Member> family, int[] inBase, CostDistance costDistance) {
        double distance = 0;
        for (Member member : family) {
            if (inBase[member.index()] < 0) {
                return false;
            }
            distance += costDistance.distance(inBase[member.index()], member.index());
        }
        return Alignment.staysInPlace(distance);
    }

    /** The ratio of the runs' lengths, from only the functions that are certainly the same in both. */
    private double scale(Weights base, int[] sameKey) {
        double before = 0;
        double after = 0;
        for (int i = 0; i < sameKey.length; i++) {
            if (sameKey[i] >= 0 && members[sameKey[i]] == null) {
                before += (double) Math.max(0, base.values()[i]);
                after += (double) Math.max(0, head.values()[sameKey[i]]);
            }
        }
        return before == 0 || after == 0 ? 1 : after / before;
    }

    private static boolean byPosition(List<Member> family) {
        return !family.isEmpty() && family.get(0).numbered().byPosition();
    }

    private static List<Member> inOrder(String family, Map<String, List<Member>> families, Weights run) {
        List<Member> members = families.get(family);
        if (members != null) {
            return members.stream()
                    .sorted(Comparator.comparing(Member::numbered))
                    .toList();
        }
        int alone = Arrays.binarySearch(run.keys(), family);
        return alone < 0 ? List.of() : List.of(new Member(alone, NumberedKey.alone(family)));
    }
}
