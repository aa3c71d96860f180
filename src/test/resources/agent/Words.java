package app;

import java.util.*;

public class Words {
    private static final List<String> STOP = new ArrayList<>(List.of("a", "the"));

    public static int count(String text) {
        Set<String> seen = new HashSet<>();
        for (String word : text.split(" ")) {
            seen.add(word);
        }
        seen.removeAll(STOP);
        return seen.size();
    }

    public static String title(String text) {
        return text.toUpperCase(Locale.ROOT);
    }
}
