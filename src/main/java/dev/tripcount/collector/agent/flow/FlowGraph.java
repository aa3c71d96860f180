package dev.tripcount.collector.agent.flow;

import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.flow.Dominators;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** A method's control-flow graph: its basic blocks in code order, and their dominators. */
public final class FlowGraph {
    private final List<FlowBlock> blocks;
    private final Map<LabelNode, FlowBlock> blockAt = new HashMap<>();
    private final Dominators dominators;

    public FlowGraph(MethodNode method) {
        blocks = split(method, blockAt);
        blocks.forEach(this::link);
        for (TryCatchBlockNode range : method.tryCatchBlocks) {
            int end = method.instructions.indexOf(range.end);
            FlowBlock handler = at(range.handler);
            for (int i = at(range.start).index;
                    i < blocks.size()
                            && method.instructions.indexOf(blocks.get(i).first()) < end;
                    i++) {
                if (blocks.get(i).handlers.add(handler)) {
                    handler.predecessors.add(blocks.get(i));
                }
            }
        }
        dominators = new Dominators(blocks.stream()
                .map(block -> block.next().stream().map(next -> next.index).toList())
                .toList());
    }

    public List<FlowBlock> blocks() {
        return blocks;
    }

    private FlowBlock at(LabelNode label) {
        return requireNonNull(blockAt.get(label));
    }

    /** A method's blocks, without their edges. */
    public static List<FlowBlock> blocksOf(MethodNode method) {
        return split(method, new HashMap<>());
    }

    private static List<FlowBlock> split(MethodNode method, Map<LabelNode, FlowBlock> blockAt) {
        List<FlowBlock> blocks = new ArrayList<>();
        Set<LabelNode> targets = new HashSet<>();
        method.instructions.forEach(node -> targets.addAll(targetsOf(node)));
        method.tryCatchBlocks.forEach(range -> targets.add(range.handler));
        List<LabelNode> labels = new ArrayList<>();
        boolean ended = true;
        boolean numbered = false;
        int line = 0;
        for (AbstractInsnNode node : method.instructions) {
            if (node instanceof LabelNode label) {
                labels.add(label);
                ended |= targets.contains(label);
            } else if (node instanceof LineNumberNode number) {
                line = number.line;
                numbered = true;
            } else if (node.getOpcode() >= 0) {
                if (ended) {
                    blocks.add(new FlowBlock(blocks.size()));
                    blocks.get(blocks.size() - 1).startsStatement = numbered;
                }
                FlowBlock block = blocks.get(blocks.size() - 1);
                block.instructions.add(node);
                block.lines.add(line);
                labels.forEach(label -> blockAt.put(label, block));
                labels.clear();
                numbered = false;
                ended = !fallsThrough(node) || node instanceof JumpInsnNode;
            }
        }
        return blocks;
    }

    private void link(FlowBlock block) {
        List<FlowBlock> next =
                new ArrayList<>(targetsOf(block.last()).stream().map(this::at).toList());
        block.jumpTarget = block.last() instanceof JumpInsnNode ? next.get(0) : null;
        if (fallsThrough(block.last()) && block.index + 1 < blocks.size()) {
            next.add(blocks.get(block.index + 1));
        }
        block.successors.addAll(next);
        next.forEach(successor -> successor.predecessors.add(block));
    }

    private static List<LabelNode> targetsOf(AbstractInsnNode node) {
        if (node instanceof JumpInsnNode jump) {
            return List.of(jump.label);
        }
        if (node instanceof TableSwitchInsnNode table) {
            return Stream.concat(Stream.of(table.dflt), table.labels.stream()).toList();
        }
        return node instanceof LookupSwitchInsnNode lookup
                ? Stream.concat(Stream.of(lookup.dflt), lookup.labels.stream()).toList()
                : List.of();
    }

    /** From GOTO to RETURN, the opcodes are the jumps, switches and returns. */
    private static boolean fallsThrough(AbstractInsnNode node) {
        return (node.getOpcode() < Opcodes.GOTO || node.getOpcode() > Opcodes.RETURN)
                && node.getOpcode() != Opcodes.ATHROW;
    }

    boolean reachable(FlowBlock block) {
        return dominators.reachable(block.index);
    }

    boolean dominates(FlowBlock above, FlowBlock below) {
        return dominators.dominates(above.index, below.index);
    }
}
