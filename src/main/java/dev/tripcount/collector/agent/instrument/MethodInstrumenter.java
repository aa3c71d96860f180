package dev.tripcount.collector.agent.instrument;

import dev.tripcount.collector.agent.flow.FlowBlock;
import dev.tripcount.collector.agent.flow.FlowGraph;
import dev.tripcount.collector.agent.flow.NaturalLoop;
import dev.tripcount.collector.runtime.Trips;
import dev.tripcount.profile.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Adds probes to one method. */
final class MethodInstrumenter {
    /** No counter yet holds the number of times that this point is reached. */
    private static final int UNCOUNTED = -1;

    private final MethodNode method;
    private final Throwing throwing;

    private final boolean hasFrames;
    private final List<FlowBlock> blocks;
    private final List<NaturalLoop> loops;
    private final ProbeCode probes;
    private final int firstBlockCounter;
    private final List<MethodPlan.Condition> conditions = new ArrayList<>();
    private final List<MethodPlan.Call> calls = new ArrayList<>();
    private int counters;
    private int sites;

    MethodInstrumenter(ClassNode type, MethodNode method) {
        FlowGraph graph = new FlowGraph(method);
        this.method = method;

        this.hasFrames = Bytecode.hasFrames(type);
        this.throwing = new Throwing(type, method);
        this.blocks = graph.blocks();
        this.loops = NaturalLoop.in(graph);
        this.probes =
                new ProbeCode(method.maxLocals, loops.size(), Bytecode.hasAny(method, MethodInstrumenter::isVirtual));
        this.firstBlockCounter = loops.size() * Trips.SIZE;
        this.counters = firstBlockCounter + blocks.size();
    }

    MethodPlan instrument(int id, String name, @Nullable String file) {
        List<LoopGuard> guards = LoopGuard.around(method, blocks, loops);
        blocks.forEach(this::probeStart);
        blocks.forEach(this::probeInside);
        InsnList entry = probes.enter(id);
        int callCounter = blocks.get(0).waysIn() == 0 ? firstBlockCounter : counters++;
        if (callCounter != firstBlockCounter) {
            entry.add(probes.count(callCounter));
        }
        method.instructions.insert(entry);
        extendFrames();
        guards.forEach(guard -> guard.install(method, probes, loops.size(), hasFrames));
        List<MethodPlan.BasicBlock> counted = blocks.stream()
                .map(block -> new MethodPlan.BasicBlock(
                        firstBlockCounter + block.index,
                        block.lines.stream().mapToInt(Integer::intValue).toArray()))
                .toList();

        Symbol symbol = Symbol.inFile(name, file, blocks.get(0).lines.get(0));
        return new MethodPlan(
                symbol,
                counters,
                callCounter,
                counted,
                conditions,
                loops.stream().map(loop -> loop.header().lines.get(0)).toList(),
                calls,
                sites);
    }

    private void probeStart(FlowBlock block) {
        InsnList code = probes.count(firstBlockCounter + block.index);
        addLoopProbes(code, "loopExit", loop -> loop.exits().contains(block));
        addLoopProbes(code, "loopHeader", loop -> loop.header() == block);
        addLoopProbes(code, "loopBody", loop -> loop.body() == block);
        method.instructions.insertBefore(startOf(block), code);
    }

    private void addLoopProbes(InsnList code, String event, Predicate<NaturalLoop> applies) {
        for (int i = 0; i < loops.size(); i++) {
            if (applies.test(loops.get(i))) {
                code.add(probes.loop(event, i));
            }
        }
    }

    /** The JIT's first tier gives up on a handler that covers itself and holds more than javac put there, so probes go after that. */
    private AbstractInsnNode startOf(FlowBlock block) {
        List<AbstractInsnNode> code = block.instructions;
        if (block.first().getOpcode() != Opcodes.ASTORE || code.size() == 1) {
            return block.first();
        }
        // That is the store of the exception for finally, and for synchronized the unlocking too.
        return code.get(code.size() > 3 && code.get(2).getOpcode() == Opcodes.MONITOREXIT ? 3 : 1);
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

    /** A frame names an object under construction by the label of its NEW, and a probe may now stand between the two. */
    private void extendFrames() {
        Map<LabelNode, LabelNode> moved = new HashMap<>();
        UnaryOperator<Object> relabel =
                slot -> slot instanceof LabelNode label ? moved.computeIfAbsent(label, this::labelNextNew) : slot;
        for (AbstractInsnNode node : method.instructions.toArray()) {
            if (node instanceof FrameNode frame) {
                frame.local.replaceAll(relabel);
                frame.stack.replaceAll(relabel);
                frame.local = probes.withProbeLocals(frame.local);
            }
        }
    }

    private LabelNode labelNextNew(LabelNode old) {
        AbstractInsnNode node = old;
        while (node.getOpcode() != Opcodes.NEW) {
            node = node.getNext();
        }
        LabelNode label = new LabelNode();
        method.instructions.insertBefore(node, label);
        return label;
    }

    private static boolean isVirtual(AbstractInsnNode node) {
        return node.getOpcode() == Opcodes.INVOKEVIRTUAL || node.getOpcode() == Opcodes.INVOKEINTERFACE;
    }
}
