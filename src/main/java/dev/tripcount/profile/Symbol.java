package dev.tripcount.profile;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a file says about a function's identity.
 *
 * @param rawName the file's symbol, without a file prefix
 * @param name the readable name, which takes no part in identity
 * @param object the binary or library that holds the function
 * @param line where the function starts; 0 if unknown
 * @param variant a hash or position, given only to tell apart functions that agree in all else
 */
public record Symbol(
        String rawName,
        String name,
        @Nullable String file,
        @Nullable String object,
        int line,
        @Nullable String variant) {

    public static Symbol named(String name) {
        return new Symbol(name, name, null, null, 0, null);
    }

    public static Symbol inFile(String name, @Nullable String file, int line) {
        return new Symbol(name, name, file == null || file.isEmpty() ? null : file, null, line, null);
    }

    /** A line number as a file gives it; 0 if it is absurd. */
    public static int plausibleLine(long line) {
        return line < 0 || line > Integer.MAX_VALUE ? 0 : (int) line;
    }

    public Symbol readableAs(String readable) {
        return new Symbol(rawName, readable, file, object, line, variant);
    }

    public Symbol atLine(int start) {
        return new Symbol(rawName, name, file, object, start, variant);
    }

    /**
     * The line of this function that is as far from its start as a line of another build's is from that one's. Go's PGO
     * finds a call site by that distance. 0 is unknown.
     */
    public int sameOffsetAs(Symbol other, int otherLine) {
        return line == 0 || other.line == 0 || otherLine == 0
                ? otherLine
                : plausibleLine((long) otherLine - other.line + line);
    }

    /** The symbols of some things, where those that would share a key but differ in a tie-breaker get it as their variant. */
    public static <T> List<Symbol> withTiesBroken(
            List<T> things, Function<T, Symbol> symbol, Function<T, String> tieBreaker) {
        List<Symbol> plain = things.stream().map(symbol).toList();
        List<String> keys = plain.stream().map(Symbol::key).toList();
        Map<String, T> first = new HashMap<>();
        Set<String> tied = new HashSet<>();
        for (int i = 0; i < keys.size(); i++) {
            T earlier = first.putIfAbsent(keys.get(i), things.get(i));
            if (earlier != null && !tieBreaker.apply(earlier).equals(tieBreaker.apply(things.get(i)))) {
                tied.add(keys.get(i));
            }
        }
        return tied.isEmpty()
                ? plain
                : IntStream.range(0, plain.size())
                        .mapToObj(i -> tied.contains(keys.get(i))
                                ? plain.get(i).withVariant(tieBreaker.apply(things.get(i)))
                                : plain.get(i))
                        .toList();
    }

    public Symbol withVariant(String tieBreaker) {
        return new Symbol(rawName, name, file, object, line, tieBreaker);
    }

    /** The name of the source file in a {@link #key}; empty if it has none. */
    public static String fileNameIn(String key) {
        String place = key.indexOf('@') < 0
                ? ""
                : key.substring(key.lastIndexOf('@') + 1).split("#", -1)[0];
        int folder = Math.max(place.lastIndexOf('!'), Math.max(place.lastIndexOf('/'), place.lastIndexOf('\\')));
        return place.substring(folder + 1);
    }

    /** {@code raw@object!file#variant}, without the parts that are unknown. */
    public String key() {
        if (file == null && object == null && variant == null) {
            return rawName;
        }
        String place = (object == null ? "" : object + "!") + requireNonNullElse(file, "");
        return rawName + (place.isEmpty() ? "" : "@" + place) + (variant == null ? "" : "#" + variant);
    }
}
