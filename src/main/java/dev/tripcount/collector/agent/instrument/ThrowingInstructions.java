package dev.tripcount.collector.agent.instrument;

import dev.tripcount.collector.agent.flow.FlowBlock;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Finds which of a method's instructions may throw, since the code after one may run less often than it does. */
final class ThrowingInstructions {
    private final ClassNode type;
    /** Whether local 0 holds {@code this} throughout, and so is never null. */
    private final boolean keepsThis;

    ThrowingInstructions(ClassNode type, MethodNode method) {
        this.type = type;
        this.keepsThis = (method.access & Opcodes.ACC_STATIC) == 0
                && !Bytecode.hasAny(method, node -> touchesLocalZero(node, Opcodes.ASTORE));
    }

    boolean mayThrow(FlowBlock block, int position) {
        AbstractInsnNode node = block.instructions.get(position);
        boolean onThis =
                keepsThis && position > 0 && touchesLocalZero(block.instructions.get(position - 1), Opcodes.ALOAD);
        return mayThrow(node) && !(onThis && readsOwnField(node));
    }

    /** Array accesses, integer division, and everything from GETSTATIC on, which touches fields, methods, objects or classes. */
    private static boolean mayThrow(AbstractInsnNode node) {
        int code = node.getOpcode();
        return code >= Opcodes.GETSTATIC
                || (code >= Opcodes.IALOAD && code <= Opcodes.SALOAD)
                || (code >= Opcodes.IASTORE && code <= Opcodes.SASTORE)
                || code == Opcodes.IDIV
                || code == Opcodes.LDIV
                || code == Opcodes.IREM
                || code == Opcodes.LREM
                || (node instanceof LdcInsnNode constant
                        && !(constant.cst instanceof Number || constant.cst instanceof String));
    }

    private static boolean touchesLocalZero(AbstractInsnNode node, int opcode) {
        return node instanceof VarInsnNode local && local.getOpcode() == opcode && local.var == 0;
    }

    /** An inherited field could fail to link. */
    private boolean readsOwnField(AbstractInsnNode node) {
        return node instanceof FieldInsnNode read
                && read.getOpcode() == Opcodes.GETFIELD
                && read.owner.equals(type.name)
                && type.fields.stream().anyMatch(field -> field.name.equals(read.name) && field.desc.equals(read.desc));
    }
}
