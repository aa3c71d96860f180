package dev.tripcount.format;

import dev.tripcount.profile.Symbol;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Tells apart functions that share a name and a file, such as the methods of two classes. */
public final class SameNamedFunctions {
    private SameNamedFunctions() {}

    /** Numbers them from the top of the file. Their lines would do too, but any edit above them would change their keys. */
    public static List<Symbol> numbered(List<Symbol> symbols) {
        Map<String, int[]> lines = new HashMap<>();
        symbols.stream().collect(Collectors.groupingBy(Symbol::key)).forEach((key, same) -> {
            if (same.size() > 1) {
                lines.put(
                        key,
                        same.stream().mapToInt(Symbol::line).distinct().sorted().toArray());
            }
        });
        return lines.isEmpty()
                ? symbols
                : symbols.stream()
                        .map(symbol -> numbered(symbol, lines.getOrDefault(symbol.key(), new int[0])))
                        .toList();
    }

    private static Symbol numbered(Symbol symbol, int[] lines) {
        return lines.length < 2
                ? symbol
                : symbol.withVariant(String.valueOf(Arrays.binarySearch(lines, symbol.line()) + 1));
    }
}
