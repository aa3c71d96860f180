package dev.tripcount.collector.agent.instrument;

import static dev.tripcount.collector.agent.instrument.Code.instructions;

import dev.tripcount.collector.runtime.Jdbc;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Has drivers, and whatever wraps them, report each statement that they prepare or run. */
final class JdbcHooks {
    private static final String JDBC = Type.getInternalName(Jdbc.class);

    private static final Set<String> EXECUTING = Set.of(
            "execute", "executeQuery", "executeUpdate", "executeLargeUpdate", "executeBatch", "executeLargeBatch");

    private JdbcHooks() {}

    /** It uses no locals, so it may follow any other probes. */
    static void add(ClassNode type, MethodNode method) {
        if ((method.access & Opcodes.ACC_STATIC) != 0 || !method.exceptions.contains("java/sql/SQLException")) {
            return;
        }
        boolean hasSql = method.desc.startsWith("(Ljava/lang/String;");
        if (EXECUTING.contains(method.name) && (hasSql || method.desc.startsWith("()"))) {
            LabelNode begun = new LabelNode();
            method.instructions.insert(instructions(
                    new VarInsnNode(Opcodes.ALOAD, 0),
                    hasSql ? new VarInsnNode(Opcodes.ALOAD, 1) : new InsnNode(Opcodes.ACONST_NULL),
                    Code.callStatic(JDBC, "begin", "(Ljava/lang/Object;Ljava/lang/String;)V"),
                    begun));
            new Frames(type, method, List.of()).onExit(begun, () -> instructions(Code.callStatic(JDBC, "end", "()V")));
        } else if (hasSql && (method.name.equals("prepareStatement") || method.name.equals("prepareCall"))) {
            method.instructions.insert(instructions(
                    new VarInsnNode(Opcodes.ALOAD, 1), Code.callStatic(JDBC, "preparing", "(Ljava/lang/String;)V")));
            for (AbstractInsnNode node : method.instructions.toArray()) {
                if (node.getOpcode() == Opcodes.ARETURN) {
                    method.instructions.insertBefore(
                            node,
                            instructions(
                                    new InsnNode(Opcodes.DUP),
                                    Code.callStatic(JDBC, "prepared", "(Ljava/lang/Object;)V")));
                }
            }
        }
    }
}
