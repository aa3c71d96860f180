package dev.tripcount.collector.agent.instrument;

import static dev.tripcount.collector.agent.instrument.Code.METER;
import static dev.tripcount.collector.agent.instrument.Code.instructions;

import dev.tripcount.collector.agent.MethodRegistry;
import dev.tripcount.collector.agent.flow.FlowBlock;
import dev.tripcount.collector.agent.flow.FlowGraph;
import dev.tripcount.collector.runtime.CallTree;
import dev.tripcount.collector.runtime.Layouts;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Instruments a JDK or library class to charge its bytecodes and allocations to the call that caused them. */
public final class LibraryInstrumenter {
    private static final String TREE = Type.getInternalName(CallTree.class);
    private static final String FIND_SLOT = "()L" + Code.SLOT + ";";

    private LibraryInstrumenter() {}

    /** Records the size of a class's fields. */
    public static void declareLayout(ClassNode type, MethodRegistry registry) {
        int bytes = 0;
        for (FieldNode field : type.fields) {
            bytes += (field.access & Opcodes.ACC_STATIC) == 0 ? CostProbes.bytes(Type.getType(field.desc)) : 0;
        }
        int number = registry.typeNumber(type.name);
        if (number != 0) {
            Layouts.declare(number, registry.typeNumber(type.superName), bytes);
        }
    }

    /** For a class that gets no probes. */
    public static void declareLayout(byte[] code, MethodRegistry registry) {
        ClassNode type = new ClassNode();
        new ClassReader(code).accept(type, ClassReader.SKIP_CODE);
        declareLayout(type, registry);
    }

    public static byte[] instrument(byte[] code, MethodRegistry registry) {
        return ClassInstrumenter.leavingOutTheTooLarge(tooLarge -> {
            ClassReader reader = new ClassReader(code);
            ClassNode type = new ClassNode();
            reader.accept(type, ClassReader.EXPAND_FRAMES);
            declareLayout(type, registry);
            for (MethodNode method : type.methods) {
                ClassPolicy.Treatment treatment =
                        method.instructions.size() == 0 || tooLarge.contains(method.name + method.desc)
                                ? ClassPolicy.Treatment.UNTOUCHED
                                : ClassPolicy.of(type.name, method);
                if (treatment == ClassPolicy.Treatment.COUNTED) {
                    count(type, method, registry);
                } else if (treatment == ClassPolicy.Treatment.APART) {
                    keepApart(type, method);
                }
            }
            ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            return writer.toByteArray();
        });
    }

    private static void count(ClassNode type, MethodNode method, MethodRegistry registry) {
        int slot = method.maxLocals;
        CostProbes charges =
                new CostProbes(method, registry, () -> instructions(new VarInsnNode(Opcodes.ALOAD, slot)), slot + 1);
        for (FlowBlock block : FlowGraph.blocksOf(method)) {
            method.instructions.insertBefore(block.probePlace(), charges.tell("add", block.instructions.size()));
            for (AbstractInsnNode node : block.instructions) {
                // A store before toString keeps the JIT from replacing a whole chain of appends, and their probes.
                if (node instanceof MethodInsnNode call
                        && call.owner.startsWith("java/lang/StringBu")
                        && call.name.equals("toString")) {
                    method.instructions.insertBefore(node, charges.tell("add", 1));
                }
                charges.add(node);
            }
        }
        Frames frames = new Frames(type, method, List.of(Code.SLOT));
        frames.extend();
        LabelNode found = new LabelNode();
        InsnList entry = instructions(
                Code.callStatic(METER, "slot", FIND_SLOT),
                new InsnNode(Opcodes.DUP),
                new JumpInsnNode(Opcodes.IFNONNULL, found),
                new InsnNode(Opcodes.POP),
                Code.callStatic(METER, "slotSlowly", FIND_SLOT),
                found);
        entry.add(frames.atEntry(type.name, Code.SLOT));
        entry.add(new VarInsnNode(Opcodes.ASTORE, slot));
        method.instructions.insert(entry);
    }

    private static void keepApart(ClassNode type, MethodNode method) {
        int tree = method.maxLocals;
        LabelNode entered = new LabelNode();
        method.instructions.insert(instructions(
                Code.callStatic(METER, "tree", "()L" + TREE + ";"),
                new InsnNode(Opcodes.DUP),
                new VarInsnNode(Opcodes.ASTORE, tree),
                Code.call(TREE, "beginApart", "()I"),
                new VarInsnNode(Opcodes.ISTORE, tree + 1),
                entered));
        Frames frames = new Frames(type, method, List.of(TREE, Opcodes.INTEGER));
        frames.extend();
        frames.onExit(
                entered,
                () -> instructions(
                        new VarInsnNode(Opcodes.ALOAD, tree),
                        new VarInsnNode(Opcodes.ILOAD, tree + 1),
                        Code.call(TREE, "end", "(I)V")));
    }
}
