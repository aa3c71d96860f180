package dev.tripcount.collector.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.profile.text.Words;
import java.net.URLDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.objectweb.asm.Type;

/** Names a test after its JUnit id. The cases of a parameterised, repeated or dynamic test are one test. */
final class TestNames {
    private static final Pattern SEGMENT = Pattern.compile("\\[([\\w-]+):([^]]*)]");
    private static final Pattern ARRAY = Pattern.compile("\\[+(?:L[\\w.$]+;|[ZBCSIJFD])");
    private static final int LONGEST = 300;

    private TestNames() {}

    /** A region's name stays as it is. */
    static String of(String id) {
        String name = !id.startsWith("[engine:")
                ? id
                : SEGMENT.matcher(id)
                        .results()
                        .filter(segment -> !segment.group(1).equals("engine")
                                && !segment.group(2).startsWith("#"))
                        .map(segment -> withSimpleTypes(
                                URLDecoder.decode(segment.group(2).replace("+", "%2B"), UTF_8)))
                        .collect(Collectors.joining("."));
        return Words.shortened(name, LONGEST);
    }

    private static String withSimpleTypes(String signature) {
        return ARRAY.matcher(signature)
                .replaceAll(array ->
                        Matcher.quoteReplacement(Type.getType(array.group()).getClassName()))
                .replaceAll("(?<=[( ])(?:\\w+\\.)+", "");
    }
}
