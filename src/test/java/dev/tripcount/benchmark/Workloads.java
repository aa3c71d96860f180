package dev.tripcount.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParser;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Fixed work for real libraries, run in a JVM of its own. It prints a checksum for each workload. */
public final class Workloads {
    public static final List<String> NAMES = List.of("h2", "gson", "bzip2");

    private Workloads() {}

    /** The arguments are a workload and its rounds, or "link" and some jars. */
    public static void main(String[] args) throws Exception {
        if (args[0].equals("link")) {
            System.out.println(link(Arrays.asList(args).subList(1, args.length)) + " classes");
            return;
        }
        String json = json();
        long checksum = 0;
        for (int round = Integer.parseInt(args[1]); round > 0; round--) {
            checksum = checksum * 31
                    + switch (args[0]) {
                        case "h2" -> h2();
                        case "gson" -> JsonParser.parseString(json).toString().hashCode();
                        default -> bzip2(json.getBytes(UTF_8));
                    };
        }
        System.out.println(checksum);
    }

    private static String json() {
        Random random = new Random(1);
        return IntStream.range(0, 4_000)
                .mapToObj(i -> "{\"id\":" + i + ",\"name\":\"item " + Long.toString(random.nextLong(), 36)
                        + "\",\"tags\":[true,null," + random.nextDouble() + "]}")
                .collect(Collectors.joining(",", "[", "]"));
    }

    private static long h2() throws SQLException {
        try (Connection database = DriverManager.getConnection("jdbc:h2:mem:");
                Statement sql = database.createStatement()) {
            sql.execute("create table item (id int primary key, kind int, name varchar)");
            sql.execute("create index by_kind on item (kind)");
            sql.execute("insert into item select x, mod(x * 7919, 500), 'item ' || x from system_range(1, 5000)");
            try (ResultSet sum = sql.executeQuery(
                    "select sum(length(b.name)) from item a join item b on a.kind = b.kind where a.name like '%1%'")) {
                return sum.next() ? sum.getLong(1) : -1;
            }
        }
    }

    private static long bzip2(byte[] plain) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new BZip2CompressorOutputStream(packed)) {
            out.write(plain);
        }
        try (InputStream in = new BZip2CompressorInputStream(new ByteArrayInputStream(packed.toByteArray()))) {
            return packed.size() + (long) Arrays.hashCode(in.readAllBytes());
        }
    }

    /** Links each class, which verifies it, and counts those whose optional dependencies are here. */
    private static int link(List<String> jars) throws IOException, ClassNotFoundException {
        int linked = 0;
        for (String jar : jars) {
            try (ZipFile zip = new ZipFile(jar)) {
                for (String entry : zip.stream()
                        .map(ZipEntry::getName)
                        .filter(name -> name.endsWith(".class") && !name.contains("-"))
                        .toList()) {
                    try {
                        linked += Class.forName(
                                                        entry.replace(".class", "")
                                                                .replace('/', '.'),
                                                        false,
                                                        Workloads.class.getClassLoader())
                                                .getDeclaredMethods()
                                        == null
                                ? 0
                                : 1;
                    } catch (NoClassDefFoundError optional) {
                        System.out.println("without " + entry);
                    }
                }
            }
        }
        return linked;
    }
}
