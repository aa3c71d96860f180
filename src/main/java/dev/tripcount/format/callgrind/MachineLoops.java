package dev.tripcount.format.callgrind;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongHashSet;
import dev.tripcount.format.callgrind.ControlFlow.Jump;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.flow.Dominators;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a function's natural loops in the instructions that ran. They are the loops that the compiler left. */
final class MachineLoops {
    /** Finding dominators takes quadratic time at worst. */
    static final int MOST_JUMPS = 10_000;

    /** @param test the jump that decides whether it goes on */
    record Found(Jump test, long entries, long iterations) {}

    private static final class BasicBlock {
        final int index;
        final long executions;
        final Map<BasicBlock, Long> successors = new LinkedHashMap<>(2);
        final List<BasicBlock> predecessors = new ArrayList<>(2);
        long jumpsIn;

        /** The times that its last instruction did not jump. */
        long fallsThrough;

        @Nullable
        Jump jump;

        BasicBlock(int index, long executions) {
            this.index = index;
            this.executions = executions;
        }

        void leadTo(BasicBlock next, long count) {
            successors.merge(next, count, Counts::add);
            next.predecessors.add(this);
        }

        boolean leaves(Set<BasicBlock> loop) {
            return jump != null && jump.conditional() && exits(loop) > 0;
        }

        long exits(Set<BasicBlock> loop) {
            return executions
                    - successors.entrySet().stream()
                            .filter(edge -> loop.contains(edge.getKey()))
                            .mapToLong(Map.Entry::getValue)
                            .sum();
        }

        long line() {
            return jump == null ? 0 : jump.line();
        }
    }

    /** The first stands for the function's callers. */
    private final List<BasicBlock> blocks = new ArrayList<>(List.of(new BasicBlock(0, 0)));

    private MachineLoops(ControlFlow flow) {
        NavigableMap<Long, BasicBlock> byAddress = split(flow);
        flow.jumps().entrySet().stream()
                .filter(jump -> flow.executions(jump.getKey().from()) > 0)
                .sorted(Comparator.comparingLong(jump -> jump.getKey().to()))
                .forEach(jump -> {
                    BasicBlock from = byAddress.floorEntry(jump.getKey().from()).getValue();
                    BasicBlock to = byAddress.get(jump.getKey().to());
                    from.jump = jump.getKey();
                    from.fallsThrough -= jump.getValue();
                    if (to != null) {
                        from.leadTo(to, jump.getValue());
                        to.jumpsIn += jump.getValue();
                    }
                });
        // The file lists neither returns nor falls. What no jump explains came from the block before, if that had so
        // much left.
        for (BasicBlock block : blocks.subList(1, blocks.size())) {
            long unexplained = block.executions - block.jumpsIn;
            BasicBlock before = blocks.get(block.index - 1);
            if (unexplained > 0) {
                (unexplained <= before.fallsThrough ? before : blocks.get(0)).leadTo(block, unexplained);
            }
        }
    }

    static List<Found> in(ControlFlow flow) {
        return flow.jumps().keySet().stream().anyMatch(jump -> jump.to() < jump.from())
                ? new MachineLoops(flow).loops()
                : List.of();
    }

    private NavigableMap<Long, BasicBlock> split(ControlFlow flow) {
        LongHashSet sources = new LongHashSet();
        LongHashSet targets = new LongHashSet();
        for (Jump jump : flow.jumps().keySet()) {
            sources.add(jump.from());
            targets.add(jump.to());
        }
        NavigableMap<Long, BasicBlock> byAddress = new TreeMap<>();
        boolean ended = true;
        for (long address : flow.addresses()) {
            if (ended || targets.contains(address)) {
                blocks.add(new BasicBlock(blocks.size(), flow.executions(address)));
                byAddress.put(address, blocks.get(blocks.size() - 1));
            }
            blocks.get(blocks.size() - 1).fallsThrough = flow.executions(address);
            ended = sources.contains(address);
        }
        return byAddress;
    }

    private List<Found> loops() {
        Dominators dominators = new Dominators(blocks.stream()
                .map(block -> block.successors.keySet().stream()
                        .map(next -> next.index)
                        .toList())
                .toList());
        List<Found> loops = new ArrayList<>();
        for (BasicBlock header : blocks) {
            List<BasicBlock> latches = header.predecessors.stream()
                    .distinct()
                    .filter(before -> dominators.dominates(header.index, before.index))
                    .toList();
            if (!latches.isEmpty()) {
                loop(header, latches).ifPresent(loops::add);
            }
        }
        return loops;
    }

    private static Optional<Found> loop(BasicBlock header, List<BasicBlock> latches) {
        Set<BasicBlock> members = reached(header, latches, block -> block.predecessors, block -> true);
        long entries = header.executions
                - latches.stream()
                        .mapToLong(latch -> requireNonNull(latch.successors.get(header)))
                        .sum();
        // A trip that ends in the condition at the top was none.
        Set<BasicBlock> condition = testsAtTop(header, latches, members)
                ? reached(
                        header,
                        header.successors.keySet(),
                        block -> block.successors.keySet(),
                        block -> members.contains(block) && !latches.contains(block) && block.line() == header.line())
                : Set.of();
        long iterations = header.executions
                - condition.stream().mapToLong(block -> block.exits(members)).sum();
        Stream<BasicBlock> tests = Stream.of(
                        Stream.of(header).filter(top -> condition.stream().anyMatch(block -> block.leaves(members))),
                        latches.stream()
                                .filter(latch -> latch.leaves(members))
                                .sorted(Comparator.comparingLong(BasicBlock::line)),
                        members.stream()
                                .filter(block -> block.leaves(members))
                                .sorted(Comparator.comparingLong(BasicBlock::line)),
                        members.stream().filter(block -> block.jump != null && block.jump.to() < block.jump.from()))
                .flatMap(some -> some);
        // An instruction that repeats, such as rep movs, jumps to itself.
        return tests.map(block -> requireNonNull(block.jump))
                .filter(jump -> jump.to() != jump.from() && entries > 0 && iterations > 0)
                .findFirst()
                .map(test -> new Found(test, entries, iterations));
    }

    /** An optimiser moves the test to the bottom. Without one, GCC puts the header last, and it jumps back to the body. */
    private static boolean testsAtTop(BasicBlock header, List<BasicBlock> latches, Set<BasicBlock> members) {
        Jump test = header.jump;
        return test != null
                && test.conditional()
                && !latches.contains(header)
                && latches.stream()
                        .noneMatch(latch ->
                                latch.leaves(members) && (test.to() > test.from() || latch.line() <= test.line()));
    }

    /** The header, and what is reached from some blocks without passing it. */
    private static Set<BasicBlock> reached(
            BasicBlock header,
            Collection<BasicBlock> from,
            Function<BasicBlock, Collection<BasicBlock>> next,
            Predicate<BasicBlock> wanted) {
        Set<BasicBlock> reached = new LinkedHashSet<>(List.of(header));
        Deque<BasicBlock> waiting = new ArrayDeque<>(from);
        while (!waiting.isEmpty()) {
            BasicBlock block = waiting.pop();
            if (wanted.test(block) && reached.add(block)) {
                waiting.addAll(next.apply(block));
            }
        }
        return reached;
    }
}
