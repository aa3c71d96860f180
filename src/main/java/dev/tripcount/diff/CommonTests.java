package dev.tripcount.diff;

import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.TestCosts;
import dev.tripcount.profile.text.Words;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The tests that two runs share, on which the runs can be compared.
 *
 * @param baseNames maps each shared test's name in the head to its name in the base
 * @param edited the tests that both ran, but whose own code changed, so that they are not shared
 */
public record CommonTests(
        Map<String, String> baseNames, List<String> added, List<String> removed, List<String> edited) {
    private static final int MOST_NAMED = 3;

    /** A removed test counts as renamed if it and one new test, and no others, made exactly the same calls. */
    public static CommonTests of(List<TestCosts> base, List<TestCosts> head) {
        Map<String, String> names = new TreeMap<>();
        head.stream()
                .filter(test -> Keyed.indexOf(base, test.key()) >= 0)
                .forEach(test -> names.put(test.key(), test.key()));
        Map<String, List<String>> gone = bySignature(base, names);
        bySignature(head, names).forEach((signature, fresh) -> {
            List<String> old = gone.getOrDefault(signature, List.of());
            if (fresh.size() == 1 && old.size() == 1 && !signature.equals("0")) {
                names.put(fresh.get(0), old.get(0));
            }
        });
        List<String> added = others(head, names.keySet());
        List<String> removed = others(base, new HashSet<>(names.values()));
        List<String> edited = head.stream()
                .filter(test -> test.key().equals(names.get(test.key()))
                        && !test.hasSameCodeAs(base.get(Keyed.indexOf(base, test.key()))))
                .map(TestCosts::key)
                .toList();
        edited.forEach(names::remove);
        return new CommonTests(names, added, removed, edited);
    }

    private static Map<String, List<String>> bySignature(List<TestCosts> tests, Map<String, String> common) {
        return tests.stream()
                .filter(test -> !common.containsKey(test.key()))
                .collect(Collectors.groupingBy(
                        TestCosts::signature, Collectors.mapping(TestCosts::key, Collectors.toList())));
    }

    private static List<String> others(List<TestCosts> tests, Set<String> common) {
        return tests.stream()
                .map(TestCosts::key)
                .filter(name -> !common.contains(name))
                .toList();
    }

    /** Keeps only the given tests, named as in the head. */
    public CommonTests only(Collection<String> names) {
        Map<String, String> kept = new TreeMap<>(baseNames);
        kept.keySet().retainAll(names);
        List<String> left = baseNames.keySet().stream()
                .filter(name -> !kept.containsKey(name))
                .toList();
        return new CommonTests(
                kept, Stream.concat(added.stream(), left.stream()).toList(), removed, edited);
    }

    /** Whether all tests are shared, so that the runs can be compared whole. */
    public boolean areAll() {
        return added.isEmpty() && removed.isEmpty() && edited.isEmpty();
    }

    public List<String> notes() {
        List<String> renamed = baseNames.keySet().stream()
                .filter(name -> !name.equals(baseNames.get(name)))
                .toList();
        return Stream.of(
                        note(added, "new, and left out of the comparison"),
                        note(removed, "gone, and left out of the baseline"),
                        note(edited, "edited, or calling the project differently, and left out of the comparison"),
                        note(renamed, "renamed, and compared all the same"),
                        baseNames.isEmpty() && !areAll()
                                ? "The two commits share no test, so no change could have been seen."
                                : "")
                .filter(note -> !note.isEmpty())
                .toList();
    }

    private static String note(List<String> tests, String what) {
        if (tests.isEmpty()) {
            return "";
        }
        return Words.count(tests.size(), "test is ", "tests are ") + what + ": "
                + String.join(", ", tests.subList(0, Math.min(MOST_NAMED, tests.size())))
                + (tests.size() > MOST_NAMED ? " and " + (tests.size() - MOST_NAMED) + " more." : ".");
    }
}
