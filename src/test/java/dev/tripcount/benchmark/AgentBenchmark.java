package dev.tripcount.benchmark;

import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Jvm;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;

/** Whole runs of a JVM, start-up and writing the profile included: with no agent, with JaCoCo's, and with ours. */
final class AgentBenchmark {
    private static final Map<String, Integer> ROUNDS = Map.of("h2", 100, "gson", 500, "bzip2", 80);

    private AgentBenchmark() {}

    static void run() {
        Path folder = Fixtures.folder();
        String options = "out=" + folder.resolve("p.json") + ",include=" + Jvm.LIBRARY_PACKAGES;
        List<String> agents = List.of(
                "",
                Jvm.jacoco(folder.resolve("exec")),
                Jvm.agent(options + ",count=project"),
                Jvm.agent(options),
                Jvm.agent("out=" + folder.resolve("p.json")));
        Timing.heading(
                "workload",
                "no agent, ms",
                "JaCoCo ÷ that",
                "count=project ÷ that",
                "count=all ÷ that",
                "as libraries ÷ that");
        for (String workload : Workloads.NAMES) {
            double[] millis = Timing.inTurns(
                    3,
                    agents.stream()
                            .<DoubleSupplier>map(agent -> () -> Timing.millis(() -> Jvm.OWN.workloads(
                                    agent, workload, ROUNDS.get(workload).toString())))
                            .toList());
            Timing.row(
                    workload,
                    millis[0],
                    millis[1] / millis[0],
                    millis[2] / millis[0],
                    millis[3] / millis[0],
                    millis[4] / millis[0]);
        }
        double[] idle = Timing.inTurns(
                5,
                Stream.of("", agents.get(4))
                        .<DoubleSupplier>map(agent -> () -> Timing.millis(() -> Jvm.OWN.workloads(agent, "link")))
                        .toList());
        Timing.heading("what", "ms");
        Timing.row("added to a program that does nothing", idle[1] - idle[0]);
    }
}
