package dev.tripcount.collector.agent.instrument;

import dev.tripcount.collector.agent.MethodRegistry;
import dev.tripcount.collector.agent.flow.FlowBlock;
import dev.tripcount.collector.agent.flow.FlowGraph;
import dev.tripcount.collector.agent.flow.NaturalLoop;
import dev.tripcount.collector.runtime.Trips;
import dev.tripcount.profile.Symbol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Adds probes to one method. */
final class MethodInstrumenter {
    /** No counter yet holds the number of times that this point is reached. */
    private static final int UNCOUNTED = -1;

    private final MethodNode method;
    private final ThrowingInstructions throwing;

    private final Frames frames;
    private final @Nullable CostProbes charges;
    private final List<MethodPlan.Slot> slots = new ArrayList<>();
    private final List<FlowBlock> blocks;
    private final List<NaturalLoop> loops;
    private final ProbeCode probes;
    private final int firstBlockCounter;
    private final List<MethodPlan.Condition> conditions = new ArrayList<>();
    private final List<MethodPlan.Call> calls = new ArrayList<>();
    private int counters;
    private int sites;

    /** @param onPath whether the method counts by call path, and is charged for what it calls */
    MethodInstrumenter(
            ClassNode type, MethodNode method, InlinedLines inlined, boolean onPath, MethodRegistry registry) {
        FlowGraph graph = new FlowGraph(method);
        inlined.renumber(graph.blocks());
        this.method = method;

        this.throwing = new ThrowingInstructions(type, method);
        this.blocks = graph.blocks();
        this.loops = NaturalLoop.in(graph);
        boolean hasSlots = onPath && Bytecode.hasAny(method, MethodInstrumenter::needsSlot);
        this.probes = new ProbeCode(
                method.maxLocals,
                loops.size(),
                Bytecode.hasAny(method, MethodInstrumenter::isVirtual),
                onPath,
                hasSlots);
        this.frames = new Frames(type, method, probes.locals());
        this.charges = hasSlots ? new CostProbes(method, registry, probes::slot, probes.spare()) : null;
        this.firstBlockCounter = loops.size() * Trips.SIZE;
        this.counters = firstBlockCounter + blocks.size();
    }

    MethodPlan instrument(int id, String name, @Nullable String file, Role role) {
        Set<AbstractInsnNode> foreign = CoverageProbes.in(blocks);
        int start = firstLine(blocks.get(0), foreign);
        int codeBytes = codeBytes(foreign);
        long codeHash = role == Role.PROJECT ? 0 : CodeHash.of(method, ownInstructions(foreign));

        List<LoopGuard> guards = LoopGuard.around(method, blocks, loops);
        blocks.forEach(this::probeStart);
        blocks.forEach(this::probeInside);
        InsnList entry = probes.enter(id, method.name.equals("<clinit>"));
        int callCounter = blocks.get(0).waysIn() == 0 ? firstBlockCounter : counters++;
        if (callCounter != firstBlockCounter) {
            entry.add(probes.count(callCounter));
        }
        LabelNode entered = new LabelNode();
        entry.add(entered);
        method.instructions.insert(entry);
        frames.extend();
        guards.forEach(guard -> guard.install(frames, probes, loops.size()));
        if (charges != null) {
            frames.onExit(entered, probes::leave);
        }
        List<MethodPlan.BasicBlock> counted = blocks.stream()
                .map(block -> new MethodPlan.BasicBlock(
                        firstBlockCounter + block.index, firstLine(block, foreign), ownLines(block, foreign)))
                .toList();

        Symbol symbol = Symbol.inFile(name, file, start);
        return new MethodPlan(
                symbol,
                codeBytes,
                counters,
                callCounter,
                counted,
                conditions,
                loops.stream().map(loop -> loop.header().lines.get(0)).toList(),
                calls,
                sites,
                slots,
                role,
                codeHash);
    }

    private int codeBytes(Set<AbstractInsnNode> foreign) {
        CodeSizeEvaluator size = new CodeSizeEvaluator(null);
        ownInstructions(foreign).forEach(node -> node.accept(size));
        return size.getMinSize();
    }

    private Stream<AbstractInsnNode> ownInstructions(Set<AbstractInsnNode> foreign) {
        return blocks.stream().flatMap(block -> block.instructions.stream()).filter(node -> !foreign.contains(node));
    }

    private static int[] ownLines(FlowBlock block, Set<AbstractInsnNode> foreign) {
        return IntStream.range(0, block.lines.size())
                .filter(i -> !foreign.contains(block.instructions.get(i)))
                .map(block.lines::get)
                .toArray();
    }

    private static int firstLine(FlowBlock block, Set<AbstractInsnNode> foreign) {
        return Arrays.stream(ownLines(block, foreign)).findFirst().orElse(block.lines.get(0));
    }

    private void probeStart(FlowBlock block) {
        InsnList code = probes.count(firstBlockCounter + block.index);
        addLoopProbes(code, "loopExit", loop -> loop.exits().contains(block));
        addLoopProbes(code, "loopHeader", loop -> loop.header() == block);
        addLoopProbes(code, "loopBody", loop -> loop.body() == block);
        method.instructions.insertBefore(block.probePlace(), code);
    }

    private void addLoopProbes(InsnList code, String event, Predicate<NaturalLoop> applies) {
        for (int i = 0; i < loops.size(); i++) {
            if (applies.test(loops.get(i))) {
                code.add(probes.loop(event, i));
            }
        }
    }

    /** A call or a branch shares the counter before it, unless something between them may throw. */
    private void probeInside(FlowBlock block) {
        int reached = firstBlockCounter + block.index;
        int ordinal = 0;
        for (int i = 0; i < block.instructions.size(); i++) {
            AbstractInsnNode node = block.instructions.get(i);
            int line = block.lines.get(i);
            if (node instanceof MethodInsnNode call) {
                int index;
                if (isVirtual(call)) {
                    index = sites++;
                    method.instructions.insertBefore(call, probes.receive(call, index));
                } else {
                    index = counterBefore(call, reached);
                }
                calls.add(new MethodPlan.Call(
                        block.index, ordinal++, call.owner, call.name + call.desc, isVirtual(call), index, line));
            } else if (node == block.last() && block.endsInCondition()) {
                FlowBlock target = block.soleWayTo();
                conditions.add(new MethodPlan.Condition(
                        block.index,
                        target == null ? counterBefore(node, reached) : firstBlockCounter + target.index,
                        target == null,
                        fallThroughCounter(block),
                        line));
            }
            if (charges != null) {
                probeSlot(node, block, line, charges);
            }
            reached = throwing.mayThrow(block, i) ? UNCOUNTED : reached;
        }
    }

    private int counterBefore(AbstractInsnNode node, int reached) {
        if (reached != UNCOUNTED) {
            return reached;
        }
        method.instructions.insertBefore(node, probes.count(counters));
        return counters++;
    }

    private int fallThroughCounter(FlowBlock block) {
        if (blocks.get(block.index + 1).waysIn() == 1) {
            return firstBlockCounter + block.index + 1;
        }
        method.instructions.insert(block.last(), probes.count(counters));
        return counters++;
    }

    /** Gives a call or an allocation a slot, to which all the work that it causes is charged. */
    private void probeSlot(AbstractInsnNode node, FlowBlock block, int line, CostProbes charges) {
        if (needsSlot(node)) {
            method.instructions.insertBefore(node, probes.at(slots.size()));
            slots.add(new MethodPlan.Slot(
                    line,
                    callee(node),
                    node instanceof MethodInsnNode call
                            && (ClassPolicy.isFrameworks(call) || CoverageProbes.isJacocos(call.name)),
                    node instanceof MethodInsnNode call
                            && !call.owner.startsWith("java/")
                            && !call.owner.contains("groovy/"),
                    firstBlockCounter + block.index,
                    loops.stream()
                            .filter(loop -> loop.members().contains(block))
                            .min(Comparator.comparingInt(loop -> loop.members().size()))
                            .map(loop -> loop.header().lines.get(0))
                            .orElse(0)));
            charges.add(node);
        }
    }

    /** Object's constructor does nothing. */
    private static boolean needsSlot(AbstractInsnNode node) {
        return node instanceof MethodInsnNode call
                ? !(call.name.equals("<init>") && call.owner.equals("java/lang/Object"))
                : node instanceof InvokeDynamicInsnNode || CostProbes.allocates(node);
    }

    private static String callee(AbstractInsnNode node) {
        if (node instanceof MethodInsnNode call) {
            String type = call.owner.startsWith("[") ? "Array" : call.owner.substring(call.owner.lastIndexOf('/') + 1);
            return call.name.equals("<init>") ? "new " + type : type + "." + call.name;
        }
        if (!(node instanceof InvokeDynamicInsnNode dynamic)) {
            return "";
        }
        if (dynamic.bsm.getOwner().contains("groovy/")) {
            return String.valueOf(dynamic.bsmArgs[0]);
        }
        return dynamic.name.startsWith("makeConcat") ? "String.concat" : "";
    }

    private static boolean isVirtual(AbstractInsnNode node) {
        return node.getOpcode() == Opcodes.INVOKEVIRTUAL || node.getOpcode() == Opcodes.INVOKEINTERFACE;
    }
}
