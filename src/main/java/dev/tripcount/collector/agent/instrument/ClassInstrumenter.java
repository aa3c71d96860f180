package dev.tripcount.collector.agent.instrument;

import static java.util.Objects.requireNonNull;

import dev.tripcount.collector.agent.MethodRegistry;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Instruments every method of a project class that it can. Adds no field or method, so reflection is unaffected. */
public final class ClassInstrumenter {
    private ClassInstrumenter() {}

    /**
     * @param onPaths whether the class's methods count by call path, and are charged for what they call
     * @param ofTests whether it was loaded from where the tests are
     */
    public static byte[] instrument(byte[] code, boolean onPaths, boolean ofTests, MethodRegistry registry) {
        return leavingOutTheTooLarge(
                tooLarge -> instrument(new ClassReader(code), onPaths, ofTests, tooLarge, registry));
    }

    /** @param attempt is given the names and descriptors of the methods to leave alone */
    static byte[] leavingOutTheTooLarge(Function<Set<String>, byte[]> attempt) {
        Set<String> tooLarge = new HashSet<>();
        while (true) {
            try {
                return attempt.apply(tooLarge);
            } catch (MethodTooLargeException large) {
                if (!tooLarge.add(large.getMethodName() + large.getDescriptor())) {
                    throw large;
                }
            }
        }
    }

    private static byte[] instrument(
            ClassReader reader, boolean onPaths, boolean ofTests, Set<String> tooLarge, MethodRegistry registry) {
        ClassNode type = new ClassNode();
        reader.accept(type, ClassReader.EXPAND_FRAMES);
        LibraryInstrumenter.declareLayout(type, registry);
        Role role = role(type, ofTests, registry);
        InlinedLines inlined = new InlinedLines(type);
        Map<MethodNode, String> names = FunctionNames.of(type);
        Map<Integer, MethodPlan> plans = new HashMap<>();
        MethodRegistry.ClassInfo info = new MethodRegistry.ClassInfo(type.superName, new HashMap<>(), new HashSet<>());
        String file =
                inlined.file() == null ? null : type.name.substring(0, type.name.lastIndexOf('/') + 1) + inlined.file();
        for (MethodNode method : type.methods) {
            String signature = method.name + method.desc;
            String name = requireNonNull(names.get(method));
            info.functions().put(signature, "");
            if ((method.access & Opcodes.ACC_PRIVATE) != 0) {
                info.privates().add(signature);
            }
            if (tooLarge.contains(signature) || hasSubroutines(method)) {
                registry.warn("The method " + name + " was not instrumented: it "
                        + (hasSubroutines(method) ? "uses jsr." : "would be too large with probes."));
            } else if (method.instructions.size() > 0 && !CoverageProbes.isJacocos(method.name)) {
                int id = registry.nextId();
                plans.put(
                        id,
                        new MethodInstrumenter(type, method, inlined, onPaths, registry)
                                .instrument(id, name, file, role));
                if (onPaths) {
                    JdbcHooks.add(type, method);
                }
                info.functions().put(signature, name);
            }
        }
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);

        type.accept(Bytecode.hasFrames(type) ? withRejoinFrames(type.name, info, writer) : writer);
        byte[] instrumented = writer.toByteArray();
        registry.add(type.name, info, plans);
        return instrumented;
    }

    private static ClassVisitor withRejoinFrames(String owner, MethodRegistry.ClassInfo info, ClassVisitor next) {
        return new ClassVisitor(Opcodes.ASM9, next) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
                return "".equals(info.functions().get(name + descriptor))
                        ? method
                        : new RejoinFrames(owner, access, name, descriptor, method);
            }
        };
    }

    private static Role role(ClassNode type, boolean ofTests, MethodRegistry registry) {
        if (TestClasses.has(type)) {
            registry.addTestClass(type.name);
            return Role.TEST;
        }
        return ofTests || registry.isInTestClass(type.name) ? Role.HELPER : Role.PROJECT;
    }

    private static boolean hasSubroutines(MethodNode method) {
        return Bytecode.hasAny(method, node -> node.getOpcode() == Opcodes.JSR);
    }
}
