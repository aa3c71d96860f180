package dev.tripcount.collector.agent.instrument;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.collector.agent.flow.FlowBlock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;

/**
 * Kotlin numbers the lines of inlined code past the end of the file. The class's source map (JSR 45) says which line
 * of the user's each of them came from.
 */
final class InlinedLines {
    private static final Pattern FILE = Pattern.compile("(?m)^\\+ (\\d{1,5}) (.+)\\n(.+)$");

    /** The first input line, the file, how many input lines, the first output line, and how many for each input line. */
    private static final Pattern LINES =
            Pattern.compile("(?m)^(\\d{1,5})#(\\d{1,5})(?:,(\\d{1,5}))?:(\\d{1,5})(?:,(\\d{1,5}))?$");

    private static final int LAST_LINE = 0xFFFF;

    private final Map<Integer, Integer> written = new HashMap<>();
    private @Nullable String file;

    InlinedLines(ClassNode type) {
        file = type.sourceFile;
        String[] strata = requireNonNullElse(type.sourceDebug, "").split("\\*S Kotlin(?:Debug)?\\n", -1);
        if (strata.length < 2) {
            return;
        }
        // A class that is copied from an inline function, as for sortedBy, names that function's file first.
        String own = "1";
        String folder = folder(type.name);
        for (MatchResult listed : FILE.matcher(strata[1]).results().toList()) {
            if (folder(listed.group(3)).equals(folder)) {
                own = listed.group(1);
                file = listed.group(2);
                break;
            }
        }
        read(strata[1], own);
        if (strata.length > 2 && own.equals("1")) {
            read(strata[2], own);
        }
    }

    private static String folder(String internalName) {
        return internalName.substring(0, internalName.lastIndexOf('/') + 1);
    }

    private void read(String stratum, String ownFile) {
        LINES.matcher(stratum)
                .results()
                .filter(range -> range.group(2).equals(ownFile))
                .forEach(range -> {
                    int each = Integer.parseInt(requireNonNullElse(range.group(5), "1"));
                    long all = Math.min(LAST_LINE, each * Long.parseLong(requireNonNullElse(range.group(3), "1")));
                    for (int i = 0; i < all; i++) {
                        written.put(Integer.parseInt(range.group(4)) + i, Integer.parseInt(range.group(1)) + i / each);
                    }
                });
    }

    /** The name of the file that the user wrote. */
    @Nullable
    String file() {
        return file;
    }

    /** Code that came from no line of the user's takes that of the code before it, or else the first there is. */
    void renumber(List<FlowBlock> blocks) {
        if (written.isEmpty()) {
            return;
        }
        int last = blocks.stream()
                .flatMap(block -> block.lines.stream())
                .filter(written::containsKey)
                .map(written::get)
                .findFirst()
                .orElse(0);
        for (FlowBlock block : blocks) {
            for (int i = 0; i < block.lines.size(); i++) {
                last = written.getOrDefault(block.lines.get(i), last);
                block.lines.set(i, last);
            }
        }
    }
}
