package dev.tripcount.profile.location;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.text.Words;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A place in the code. The API and stored data spell it as a function's key, a colon and a position.
 *
 * @param function null for a place that belongs to none, whose position is then all of its spelling
 * @param position as its producer gives it, such as {@code b10:if}
 * @param source null unless its file and its line are known
 * @param line 0 if it is unknown
 * @param ordinal which of its kind on that line it is, from 1; 0 if it is the only one, or they were not counted
 */
public record Location(
        @Nullable FunctionCounts function,
        Kind kind,
        String position,
        @Nullable SourceLine source,
        int line,
        int ordinal) {

    public enum Kind {
        FUNCTION,
        BRANCH,
        LOOP,
        BLOCK,
        CALL
    }

    private static final Pattern KEYWORD = Pattern.compile("(?<![a-z])(?:if|while|for|switch|case)(?![a-z])");

    Location withOrdinal(int number) {
        return new Location(function, kind, position, source, line, number);
    }

    public @Nullable String functionKey() {
        return function == null ? null : function.key();
    }

    /** As the profile has it. */
    public String spelling() {
        return function == null ? position : function.key() + (kind == Kind.FUNCTION ? "" : ":" + position);
    }

    public @Nullable String functionName() {
        return function == null ? null : function.name();
    }

    public @Nullable String file() {
        return source == null ? null : source.file();
    }

    public @Nullable Integer lineOrNull() {
        return line == 0 ? null : line;
    }

    /** How it reads beside its function's name: {@code if at Lexer.java:422}, or without a line its position. */
    public String label() {
        if (kind == Kind.FUNCTION || line == 0) {
            return position;
        }
        Matcher keyword = KEYWORD.matcher(position);
        return (keyword.find() ? keyword.group() : Words.id(kind)) + " " + where();
    }

    /** Such as {@code at Lexer.java:422}, or {@code 2 at line 422}. It must have a line. */
    public String where() {
        return (ordinal == 0 ? "" : ordinal + " ") + "at " + (source == null ? "line " + line : source.label());
    }

    /** What follows its function's name. Without a line, the two make its spelling. */
    public String afterName() {
        if (function == null || label().isEmpty()) {
            return label();
        }
        return (line == 0 ? ":" : ": ") + label();
    }

    /** With its function's name, for a chart. */
    public String title() {
        return (function == null ? "" : function.name()) + afterName();
    }
}
