package dev.tripcount.collector.agent;

import dev.tripcount.support.Jvm;
import dev.tripcount.support.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What it takes to compile some tests, and run them on the JUnit Platform. */
final class JunitRuns {
    static final String JARS = Stream.of(
                    "org.junit.jupiter.api.Test",
                    "org.junit.jupiter.params.ParameterizedTest",
                    "org.junit.jupiter.engine.JupiterTestEngine",
                    "org.junit.platform.engine.TestEngine",
                    "org.junit.platform.commons.JUnitException",
                    "org.junit.platform.launcher.Launcher",
                    "org.opentest4j.AssertionFailedError",
                    "org.mockito.Mockito",
                    "net.bytebuddy.ByteBuddy",
                    "net.bytebuddy.agent.ByteBuddyAgent",
                    "org.objenesis.Objenesis")
            .map(Jvm::jarOf)
            .collect(Collectors.joining(File.pathSeparator));

    private JunitRuns() {}

    /** The source of app.Main. */
    static String launcher(String testClass) {
        return """
                package app;
                import org.junit.platform.launcher.core.*;
                public class Main { public static void main(String[] a) {
                    var listener = new org.junit.platform.launcher.listeners.SummaryGeneratingListener();
                    LauncherFactory.create().execute(LauncherDiscoveryRequestBuilder.request()
                        .selectors(org.junit.platform.engine.discovery.DiscoverySelectors.selectClass(%s.class)).build(), listener);
                    listener.getSummary().printFailuresTo(new java.io.PrintWriter(System.out, true));
                    System.exit((int) listener.getSummary().getTotalFailureCount());
                } }""".formatted(testClass);
    }

    /** @param edits old and new texts in turn */
    static String source(String name, String... edits) throws IOException {
        String text = Files.readString(Path.of("src/test/resources/agent", name));
        for (int i = 0; i < edits.length; i += 2) {
            text = text.replace(edits[i], edits[i + 1]);
        }
        return text;
    }

    static void compile(Path folder, String classPath, String into, String... files) {
        String javac = Jvm.OWN.home().resolve("bin/javac").toString();
        Programs.run(
                        folder,
                        Stream.concat(
                                        Stream.of(javac, "-J" + Jvm.QUICK_JIT, "-cp", classPath, "-d", into),
                                        Stream.of(files))
                                .toArray(String[]::new))
                .succeeded();
    }
}
