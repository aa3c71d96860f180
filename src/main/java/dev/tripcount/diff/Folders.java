package dev.tripcount.diff;

import dev.tripcount.profile.FunctionCounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Distinguishes functions with the same name and file name, by adding as few folders to their keys as possible. */
final class Folders {
    private static final int FEWEST_FILES_OF_A_TREE = 3;

    private Folders() {}

    /** The key of each of a run's functions. */
    static String[] keys(List<FunctionCounts> functions) {
        String[] keys = new String[functions.size()];
        Map<String, Integer> first = new HashMap<>();
        Map<String, List<Integer>> shared = new HashMap<>();
        for (int i = 0; i < keys.length; i++) {
            keys[i] = NormalForm.of(functions.get(i));
            Integer earlier = keys[i].indexOf('@') > 0 ? first.putIfAbsent(keys[i], i) : null;
            if (earlier != null) {
                shared.computeIfAbsent(keys[i], key -> new ArrayList<>(List.of(earlier)))
                        .add(i);
            }
        }
        shared.values().removeIf(same -> folders(same, functions).size() < 2);
        if (isOneTreeTwice(shared.keySet(), first.size())) {
            shared.values().removeIf(same -> startTogether(same, functions));
        }
        shared.forEach((key, same) -> {
            KeyParts parts = KeyParts.of(key);
            Map<List<String>, String> labels = labels(folders(same, functions));
            same.forEach(i ->
                    keys[i] = parts.in(labels.get(folder(NormalForm.path(functions.get(i)))) + "/" + parts.path())
                            .key());
        });
        return keys;
    }

    /** Shards built in different folders list most functions twice. Those are duplicates, not different functions. */
    private static boolean isOneTreeTwice(Set<String> doubled, int all) {
        return 2 * doubled.size() > all
                && doubled.stream()
                                .map(key -> KeyParts.of(key).path())
                                .distinct()
                                .count()
                        >= FEWEST_FILES_OF_A_TREE;
    }

    private static boolean startTogether(List<Integer> some, List<FunctionCounts> functions) {
        return some.stream()
                        .map(i -> functions.get(i).symbol().line())
                        .distinct()
                        .count()
                == 1;
    }

    private static Set<List<String>> folders(List<Integer> some, List<FunctionCounts> functions) {
        return some.stream().map(i -> folder(NormalForm.path(functions.get(i)))).collect(Collectors.toSet());
    }

    /** The folders of a path, innermost first, without the characters that separate the parts of a key. */
    private static List<String> folder(String path) {
        List<String> folders = new ArrayList<>();
        String[] steps = path.replace('\\', '/').split("/", -1);
        for (int i = 0; i < steps.length - 1; i++) {
            if (steps[i].equals("..") && !folders.isEmpty() && !folders.get(0).equals("..")) {
                folders.remove(0);
            } else if (!steps[i].isEmpty() && !steps[i].equals(".")) {
                folders.add(0, steps[i].replace('@', '_').replace('#', '_'));
            }
        }
        return folders;
    }

    /** Labels omit the root folder that all paths share, since that only says where the tree was built. */
    private static Map<List<String>, String> labels(Set<List<String>> folders) {
        int root = sharedRoot(folders);
        Map<List<String>, String> labels = new HashMap<>();
        List<List<String>> left = new ArrayList<>(folders);
        for (int depth = 1; !left.isEmpty(); depth++) {
            Map<String, List<List<String>>> byLabel = new HashMap<>();
            for (List<String> folder : left) {
                String label = "";
                for (String step : folder.subList(0, Math.min(depth, folder.size() - root))) {
                    label = label.isEmpty() ? step : step + "/" + label;
                }
                byLabel.computeIfAbsent(label.isEmpty() ? "." : label, added -> new ArrayList<>())
                        .add(folder);
            }
            left.clear();
            byLabel.forEach((label, same) -> {
                if (same.size() == 1) {
                    labels.put(same.get(0), label);
                } else {
                    left.addAll(same);
                }
            });
        }
        return labels;
    }

    private static int sharedRoot(Set<List<String>> folders) {
        List<String> any = folders.iterator().next();
        int root = any.size();
        for (List<String> folder : folders) {
            int same = 0;
            while (same < Math.min(root, folder.size())
                    && folder.get(folder.size() - 1 - same).equals(any.get(any.size() - 1 - same))) {
                same++;
            }
            root = same;
        }
        return root;
    }

    /** Pairs keys that differ only in folders, as when just one run has a second function of the same name. */
    static Map<String, String> match(
            Collection<String> onlyBase,
            UnaryOperator<String> basePath,
            Collection<String> onlyHead,
            UnaryOperator<String> headPath) {
        if (onlyBase.stream().noneMatch(KeyParts::hasFolder)
                && onlyHead.stream().noneMatch(KeyParts::hasFolder)) {
            return Map.of();
        }
        Map<String, List<String>> namesakes = onlyHead.stream().collect(Collectors.groupingBy(KeyParts::withoutFolder));
        BestPairs pairs = new BestPairs();
        for (String was : onlyBase) {
            for (String now : namesakes.getOrDefault(KeyParts.withoutFolder(was), List.of())) {
                pairs.offer(was, now, similarity(folder(basePath.apply(was)), folder(headPath.apply(now))));
            }
        }
        return pairs.mutual();
    }

    private static int similarity(List<String> one, List<String> other) {
        return one.equals(other) ? one.size() + 1 : Arrays.mismatch(one.toArray(), other.toArray());
    }
}
