package dev.tripcount.collector.agent;

import dev.tripcount.collector.Recorded;
import dev.tripcount.collector.runtime.Meter;
import dev.tripcount.collector.runtime.Scope;
import dev.tripcount.format.nativejson.NativeWriter;
import dev.tripcount.profile.Profile;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** Installs the instrumentation, and writes the profile when the JVM exits. */
public final class Agent {
    private final Options options;
    private final MethodRegistry registry = new MethodRegistry();
    private final ClassOrigins origins;
    private final CallTreeMerger treeMerger;

    private Agent(Options options) {
        this.options = options;
        this.origins = new ClassOrigins(options);
        this.treeMerger = new CallTreeMerger(registry, origins);
    }

    public static void start(@Nullable String options, Instrumentation instrumentation) {
        Agent agent;
        try {
            agent = new Agent(Options.parse(options));
        } catch (IllegalArgumentException wrong) {
            // Throwing from here would abort the JVM with a crash report.
            System.err.println("tripcount-agent: " + wrong.getMessage());
            System.exit(1);
            return;
        }
        Scope.reportTo(TestNames::of, agent.treeMerger::add);
        Transformer transformer = new Transformer(agent.options, agent.origins, agent.registry);
        transformer.install(instrumentation);
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            transformer.remove(instrumentation);
                            agent.write();
                        },
                        "tripcount-agent"));
    }

    private void write() {
        try {
            // The JDK's code that writes the profile has probes too.
            Meter.favourThisThread();
            Scope.flushAll();
            treeMerger.close();
            Snapshot snapshot = new Snapshot(registry);
            Profile profile = snapshot.profile(options, treeMerger.counts());
            Recorded.write(
                    options.out(),
                    out -> NativeWriter.write(
                            profile,
                            snapshot.lines(),
                            json -> {
                                if (options.countsAll()) {
                                    new WorkWriter(json, treeMerger).write();
                                }
                            },
                            out));
        } catch (IOException | RuntimeException failure) {
            System.err.println("tripcount-agent: could not write " + options.out() + ": " + failure);
        }
    }
}
