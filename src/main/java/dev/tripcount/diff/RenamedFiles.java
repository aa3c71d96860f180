package dev.tripcount.diff;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Detects renamed files: those whose functions disappeared, and reappeared under the same names in another file. */
final class RenamedFiles {
    /** A name found in many files, such as init, is no evidence of a rename. */
    private static final int MOST_FILES_OF_A_NAME = 20;

    /** The keys that only one run has, by file, and then by name without any number. */
    private record Files(Map<String, Map<String, List<String>>> names) {
        static Files of(List<String> keys) {
            Map<String, Map<String, List<String>>> names = new HashMap<>();
            for (String key : keys) {
                KeyParts parts = KeyParts.of(key);
                if (!parts.path().isEmpty()) {
                    NumberedKey numbered = NumberedKey.of(parts.name());
                    names.computeIfAbsent(parts.path(), file -> new HashMap<>())
                            .computeIfAbsent(
                                    numbered == null ? parts.name() : numbered.family(), name -> new ArrayList<>(1))
                            .add(key);
                }
            }
            return new Files(names);
        }

        Map<String, List<String>> in(String file) {
            return names.getOrDefault(file, Map.of());
        }

        Map<String, List<String>> byName() {
            Map<String, List<String>> files = new HashMap<>();
            names.forEach((file, some) -> some.keySet()
                    .forEach(name -> files.computeIfAbsent(name, added -> new ArrayList<>(1))
                            .add(file)));
            files.values().removeIf(all -> all.size() > MOST_FILES_OF_A_NAME);
            return files;
        }
    }

    private RenamedFiles() {}

    static Map<String, String> match(
            Weights base, List<String> onlyBase, Weights head, List<String> onlyHead, CostDistance costDistance) {
        Files gone = Files.of(onlyBase);
        Files added = Files.of(onlyHead);
        Map<String, List<String>> addedByName = added.byName();
        Set<List<String>> candidates = new HashSet<>();
        gone.byName()
                .forEach((name, files) -> files.forEach(was -> addedByName.getOrDefault(name, List.of()).stream()
                        .filter(now -> !now.equals(was))
                        .forEach(now -> candidates.add(List.of(was, now)))));
        if (candidates.isEmpty()) {
            return Map.of();
        }
        Set<String> baseFiles = files(base);
        Set<String> headFiles = files(head);
        BestPairs pairs = new BestPairs();
        for (List<String> pair : candidates) {
            // If both runs have both files, neither was renamed.
            if (!headFiles.contains(pair.get(0)) || !baseFiles.contains(pair.get(1))) {
                pairs.offer(pair.get(0), pair.get(1), score(gone.in(pair.get(0)), added.in(pair.get(1)), costDistance));
            }
        }
        Set<String> taken = new HashSet<>(List.of(base.keys()));
        Map<String, String> renames = new HashMap<>();
        pairs.mutual()
                .forEach((was, now) -> gone.in(was).forEach((name, keys) -> {
                    for (String key : added.in(now).containsKey(name) ? keys : List.<String>of()) {
                        String moved = KeyParts.of(key).in(now).key();
                        if (taken.add(moved)) {
                            renames.put(key, moved);
                        }
                    }
                }));
        return renames;
    }

    private static Set<String> files(Weights run) {
        Set<String> files = new HashSet<>();
        for (String key : run.keys()) {
            files.add(KeyParts.of(key).path());
        }
        return files;
    }

    /** Most names must be shared. A single shared name may be coincidence, unless its cost agrees too. */
    private static int score(
            Map<String, List<String>> gone, Map<String, List<String>> added, CostDistance costDistance) {
        int shared = 0;
        int near = 0;
        for (Map.Entry<String, List<String>> name : gone.entrySet()) {
            List<String> others = added.get(name.getKey());
            if (others != null) {
                shared++;
                if (name.getValue().stream()
                        .anyMatch(was -> others.stream().anyMatch(now -> costDistance.near(was, now)))) {
                    near++;
                }
            }
        }
        return 2 * shared > Math.min(gone.size(), added.size()) && shared + near > 1 ? shared + near : 0;
    }
}
