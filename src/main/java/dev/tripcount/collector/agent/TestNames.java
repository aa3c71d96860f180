package dev.tripcount.collector.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.text.Words;
import java.lang.reflect.Method;
import java.net.URLDecoder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.objectweb.asm.Type;

/** Names a test after what its runner knows of it. The cases of a parameterised, repeated or dynamic test are one test. */
final class TestNames {
    private static final Pattern SEGMENT = Pattern.compile("\\[([\\w-]+):([^]]*)]");
    private static final Pattern ARRAY = Pattern.compile("\\[+(?:L[\\w.$]+;|[ZBCSIJFD])");
    private static final int LONGEST = 300;

    private TestNames() {}

    /** @param test a region's name, or a runner's own object, whose classes the agent cannot link to */
    static String of(Object test) {
        try {
            return Words.shortened(byRunner(test), LONGEST);
        } catch (ReflectiveOperationException | RuntimeException unknownVersion) {
            return Words.shortened(test.toString(), LONGEST);
        }
    }

    private static String byRunner(Object test) throws ReflectiveOperationException {
        String type = test.getClass().getName();
        if (test instanceof String region) {
            return region;
        }
        if (type.equals("org.junit.runner.Description")) {
            return ofMethod(test);
        }
        if (type.startsWith("org.testng.")) {
            Object method = type.endsWith("Arguments") ? get(test, "getTestMethod") : test;
            return ((Class<?>) get(method, "getRealClass")).getName() + "." + get(method, "getMethodName") + "()";
        }
        String id = get(test, "getUniqueId").toString();
        if (id.startsWith("[engine:junit-jupiter]") || id.contains("/[engine:junit-jupiter]")) {
            return ofId(id);
        }
        // Other engines' ids may be positions, as Spock's are.
        Object source = ((Optional<?>) get(test, "getSource")).orElse(null);
        return source != null && source.getClass().getSimpleName().equals("MethodSource") ? ofMethod(source) : ofId(id);
    }

    /** JUnit 4 puts a case's number in brackets after the method's name. */
    private static String ofMethod(Object test) throws ReflectiveOperationException {
        return get(test, "getClassName") + "."
                + get(test, "getMethodName").toString().replaceFirst("(?s)\\[.*]$", "") + "()";
    }

    /** A method of an object whose own class need not be public. */
    private static Object get(Object target, String name) throws ReflectiveOperationException {
        Method method = target.getClass().getMethod(name);
        method.trySetAccessible();
        return requireNonNull(method.invoke(target));
    }

    static String ofId(String id) {
        return SEGMENT.matcher(id)
                .results()
                .filter(segment ->
                        !segment.group(1).equals("engine") && !segment.group(2).startsWith("#"))
                .map(segment ->
                        withSimpleTypes(URLDecoder.decode(segment.group(2).replace("+", "%2B"), UTF_8)))
                .collect(Collectors.joining("."));
    }

    private static String withSimpleTypes(String signature) {
        return ARRAY.matcher(signature)
                .replaceAll(array ->
                        Matcher.quoteReplacement(Type.getType(array.group()).getClassName()))
                .replaceAll("(?<=[( ])(?:\\w+\\.)+", "");
    }
}
