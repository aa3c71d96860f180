package dev.tripcount.collector;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** An interpreter for a stack language of four kinds of node, which shows where the collector's calls go. */
public final class TinyInterpreter {
    sealed interface Node {}

    record Add(int amount) implements Node {}

    record Repeat(String id, int times, Node body) implements Node {}

    record IfEven(String id, Node then, Node otherwise) implements Node {}

    record Call(String id, String function) implements Node {}

    private final Collector collector;
    private final Map<String, Node> functions;
    private long accumulator;

    TinyInterpreter(Collector collector, Map<String, Node> functions) {
        this.collector = collector;
        this.functions = functions;
    }

    private void call(String function, String callSite) {
        collector.enterFunction(function, callSite);
        try {
            collector.enterBlock("entry");
            run(functions.get(function), function);
        } finally {
            collector.exitFunction(function);
        }
    }

    private void run(Node node, String in) {
        if (node instanceof Add add) {
            accumulator += add.amount();
        } else if (node instanceof IfEven choice) {
            boolean even = accumulator % 2 == 0;
            collector.recordBranch(in + ":" + choice.id(), even);
            run(even ? choice.then() : choice.otherwise(), in);
        } else if (node instanceof Repeat loop) {
            collector.enterLoop(in + ":" + loop.id());
            for (int i = 0; i < loop.times(); i++) {
                collector.recordIteration();
                run(loop.body(), in);
            }
            collector.exitLoop(in + ":" + loop.id());
        } else if (node instanceof Call call) {
            collector.recordIndirectCall(in + ":" + call.id(), call.function());
            call(call.function(), in + ":" + call.id());
        }
    }

    public static void main(String[] args) throws IOException {
        Collector collector = new Collector("tiny");
        collector.enable();
        new TinyInterpreter(
                        collector,
                        Map.of(
                                "main", new Repeat("rounds", 1_000, new Call("work", "step")),
                                "step", new IfEven("parity", new Repeat("burst", 7, new Add(1)), new Add(1))))
                .call("main", null);
        collector.write(Path.of(args[0]));
    }
}
