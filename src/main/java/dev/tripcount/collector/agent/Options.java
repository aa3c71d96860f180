package dev.tripcount.collector.agent;

import dev.tripcount.profile.Header;
import dev.tripcount.profile.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The agent's options: {@code out=FILE,include=PATTERNS,exclude=PATTERNS,module=NAME,count=all|project}. */
record Options(Path out, List<Pattern> include, List<Pattern> exclude, String module, boolean countsAll) {
    private static final int LONGEST_MODULE = 200;

    /** @throws IllegalArgumentException with a message for the user */
    static Options parse(@Nullable String text) {
        String out = "profile.json";
        String module = Header.DEFAULT_MODULE;
        boolean countsAll = true;
        List<Pattern> include = new ArrayList<>();
        List<Pattern> exclude = new ArrayList<>();
        for (String option : text == null || text.isEmpty() ? new String[0] : text.split(",")) {
            String[] pair = option.split("=", 2);
            if (pair.length < 2 || pair[1].isEmpty()) {
                throw new IllegalArgumentException(
                        "the option " + Words.quoted(option) + " is not name=value. Separate options with commas,"
                                + " and patterns with colons: out=profile.json,include=com.acme.*:org.acme.*");
            }
            switch (pair[0]) {
                case "out" -> out = pair[1];
                case "module" -> module = Words.shortened(pair[1], LONGEST_MODULE / 2);
                case "count" -> countsAll = isAll(pair[1]);
                case "include" -> include.addAll(patterns(pair[1]));
                case "exclude" -> exclude.addAll(patterns(pair[1]));
                default ->
                    throw new IllegalArgumentException("there is no option " + Words.quoted(pair[0])
                            + ". The options are out, include, exclude, module and count.");
            }
        }
        return new Options(
                writable(
                        out.replace("%p", String.valueOf(ProcessHandle.current().pid()))),
                include,
                exclude,
                module,
                countsAll);
    }

    private static boolean isAll(String count) {
        if (!count.equals("all") && !count.equals("project")) {
            throw new IllegalArgumentException("count must be all or project, not " + Words.quoted(count) + ".");
        }
        return count.equals("all");
    }

    private static List<Pattern> patterns(String list) {
        return Arrays.stream(list.split(":"))
                .map(glob -> {
                    if (!glob.matches("[\\p{javaJavaIdentifierPart}.*]+")) {
                        throw new IllegalArgumentException("the pattern " + Words.quoted(glob)
                                + " is not a class name with * for any text, such as com.acme.*");
                    }
                    // A pattern also matches a class's nested classes.
                    return Pattern.compile(Arrays.stream(glob.split("\\*", -1))
                            .map(Pattern::quote)
                            .collect(Collectors.joining(".*", "", "(\\$.*)?")));
                })
                .toList();
    }

    /** Fails now, rather than after the run that the file was meant to record. */
    private static Path writable(String out) {
        Path file = Path.of(out).toAbsolutePath();
        Path existing = file.getParent();
        while (existing != null && !Files.exists(existing)) {
            existing = existing.getParent();
        }
        if (existing == null
                || Files.isDirectory(file)
                || !Files.isDirectory(existing)
                || !Files.isWritable(existing)) {
            throw new IllegalArgumentException("out=" + out + " cannot be written. Name a file in a folder that can.");
        }
        return file;
    }

    boolean selects(String className) {
        Predicate<Pattern> matches = pattern -> pattern.matcher(className).matches();
        return (include.isEmpty() || include.stream().anyMatch(matches))
                && exclude.stream().noneMatch(matches);
    }
}
