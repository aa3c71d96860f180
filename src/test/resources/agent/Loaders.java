package app;

import java.io.InputStream;
import java.util.function.Supplier;

/** Makes and drops class loaders that each hold a megabyte, and calls into each. */
public class Loaders {
    public static class Plugin implements Supplier<Integer> {
        static final byte[] BALLAST = new byte[1 << 20];

        public Integer get() {
            return BALLAST.length;
        }
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] arguments) throws Exception {
        byte[] code;
        try (InputStream in = Loaders.class.getResourceAsStream("Loaders$Plugin.class")) {
            code = in.readAllBytes();
        }
        long sum = 0;
        for (int i = 0; i < 3_000; i++) {
            Class<?> type = new ClassLoader(null) {
                Class<?> define() {
                    return defineClass(null, code, 0, code.length);
                }
            }.define();
            sum += ((Supplier<Integer>) type.getConstructor().newInstance()).get();
        }
        System.out.println(sum);
    }
}
