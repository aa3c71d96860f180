package dev.tripcount.collector.agent;

import dev.tripcount.collector.Recorded;
import dev.tripcount.collector.agent.instrument.ClassInstrumenter;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Instruments each chosen class as it is loaded, and writes the profile when the JVM exits. */
public final class Agent implements ClassFileTransformer {
    /** The JDK's classes, and those that it generates, which come and go from one run to the next. */
    private static final List<String> JDK = List.of("java/", "jdk/", "sun/", "com/sun/proxy/");

    private final Options options;
    private final Catalogue catalogue = new Catalogue();

    private Agent(Options options) {
        this.options = options;
    }

    public static void start(@Nullable String options, Instrumentation instrumentation) {
        try {
            Agent agent = new Agent(Options.parse(options));
            instrumentation.addTransformer(agent);
            Runtime.getRuntime().addShutdownHook(new Thread(agent::write, "tripcount-agent"));
        } catch (IllegalArgumentException wrong) {
            // Throwing from here would abort the JVM with a crash report.
            System.err.println("tripcount-agent: " + wrong.getMessage());
            System.exit(1);
        }
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] code) {
        if (loader == null
                || loader == ClassLoader.getPlatformClassLoader()
                || name == null
                || isOurs(domain)
                || JDK.stream().anyMatch(name::startsWith)
                || !options.selects(name.replace('/', '.'))) {
            return null;
        }
        try {
            return ClassInstrumenter.instrument(code, catalogue);
        } catch (RuntimeException | StackOverflowError failure) {
            // The JVM would swallow it, and the class would be missing from the profile without a word.
            catalogue.warn("The class " + name.replace('/', '.') + " ran untouched: " + failure + ".");
            return null;
        }
    }

    private static boolean isOurs(@Nullable ProtectionDomain domain) {
        return domain != null
                && Objects.equals(
                        domain.getCodeSource(),
                        Agent.class.getProtectionDomain().getCodeSource());
    }

    private void write() {
        try {
            Snapshot snapshot = new Snapshot(catalogue);
            Recorded.write(snapshot.profile(options.module()), snapshot.lines(), options.out());
        } catch (IOException | RuntimeException failure) {
            System.err.println("tripcount-agent: could not write " + options.out() + ": " + failure);
        }
    }
}
