package dev.tripcount.source;

import java.util.AbstractList;
import java.util.RandomAccess;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A text's lines, each cut out when it is asked for. A string for each would take many times the memory of the text. */
final class TextLines extends AbstractList<String> implements RandomAccess {
    private static final Pattern BREAK = Pattern.compile("\r\n?|\n");

    private final String text;
    private final int[] starts;

    TextLines(String text) {
        this.text = text;
        this.starts = IntStream.concat(
                        IntStream.of(0), BREAK.matcher(text).results().mapToInt(MatchResult::end))
                .filter(start -> start < text.length())
                .toArray();
    }

    @Override
    public String get(int index) {
        return text.substring(starts[index], index + 1 < starts.length ? starts[index + 1] : text.length())
                .lines()
                .findFirst()
                .orElse("");
    }

    @Override
    public int size() {
        return starts.length;
    }
}
