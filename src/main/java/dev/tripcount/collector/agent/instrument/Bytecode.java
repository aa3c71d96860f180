package dev.tripcount.collector.agent.instrument;

import java.util.function.Predicate;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Simple queries on a class's or a method's bytecode. */
final class Bytecode {

    private Bytecode() {}

    static boolean hasFrames(ClassNode type) {
        return (type.version & 0xFFFF) >= Opcodes.V1_6;
    }

    static boolean hasAny(MethodNode method, Predicate<AbstractInsnNode> wanted) {
        for (AbstractInsnNode node = method.instructions.getFirst(); node != null; node = node.getNext()) {
            if (wanted.test(node)) {
                return true;
            }
        }
        return false;
    }
}
