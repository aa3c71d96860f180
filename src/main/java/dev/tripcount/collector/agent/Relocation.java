package dev.tripcount.collector.agent;

import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Reads the agent's own classes, with the runtime renamed into {@code java.lang}. */
public final class Relocation {
    private static final String RUNTIME = "dev/tripcount/collector/runtime/";
    private static final String HINTS = "Ljdk/internal/vm/annotation/";
    private static final Set<String> FAST_PATHS = Set.of(
            "first",
            "isOwn",
            "enter",
            "receive",
            "loopHeader",
            "loopBody",
            "loopExit",
            "tree",
            "add",
            "bulk",
            "allocate",
            "newObject",
            "newArray",
            "size",
            "at",
            "leave",
            "slot",
            "library",
            "lookedUp",
            "filled",
            "position",
            "beginApart",
            "end");
    /** Arrays whose elements are set once. */
    private static final Set<String> STABLE = Set.of("FIRST", "sites", "SIZES");

    private Relocation() {}

    public static byte[] load(String name) throws ClassNotFoundException {
        String internal = name.replace('.', '/');
        try (InputStream code = Relocation.class.getResourceAsStream("/" + internal + ".class")) {
            ClassWriter writer = new ClassWriter(0);
            new ClassReader(code)
                    .accept(
                            new ClassRemapper(
                                    internal.startsWith(RUNTIME) ? withJitHints(writer) : writer,
                                    new Remapper(Opcodes.ASM9) {
                                        @Override
                                        public String map(String type) {
                                            return type.startsWith(RUNTIME)
                                                    ? "java/lang/Tripcount$" + type.substring(RUNTIME.length())
                                                    : type;
                                        }
                                    }),
                            0);
            return writer.toByteArray();
        } catch (IOException missing) {
            throw new ClassNotFoundException(name, missing);
        }
    }

    /** Adds JIT annotations. The JIT obeys them only in the JDK's own class loader, where the runtime is defined. */
    private static ClassVisitor withJitHints(ClassVisitor next) {
        return new ClassVisitor(Opcodes.ASM9, next) {
            @Override
            public FieldVisitor visitField(int access, String name, String descriptor, String signature, Object value) {
                FieldVisitor field = super.visitField(access, name, descriptor, signature, value);
                if (STABLE.contains(name)) {
                    field.visitAnnotation(HINTS + "Stable;", true).visitEnd();
                }
                return field;
            }

            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
                if (FAST_PATHS.contains(name) || name.endsWith("Slowly")) {
                    method.visitAnnotation(HINTS + (FAST_PATHS.contains(name) ? "ForceInline;" : "DontInline;"), true)
                            .visitEnd();
                }
                return method;
            }
        };
    }
}
