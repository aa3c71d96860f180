import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Closes a bank's books, in phases that spend their time in the JDK. Slowdown a is in reconcile, b in redact. */
public final class Ledger {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("dd MMM uuuu", Locale.ROOT);
    private static final Pattern CARD = Pattern.compile("\\b(\\d{4})-\\d{4}-(\\d{4})\\b");

    record Entry(LocalDate day, String account, BigDecimal amount, String memo) {}

    public static void main(String[] args) {
        for (int round = 0; round < Integer.parseInt(args[1]); round++) {
            closeBooks(args[0]);
        }
    }

    static void closeBooks(String slowdown) {
        List<String> lines = journal(20_000);
        List<Entry> entries = parse(lines, 110_000);
        long sum = accrue(entries, 220_000);
        sum += reconcile(entries, slowdown.equals("a") ? 135 : 80);
        sum += statements(entries, 20_000);
        sum += redact(entries, slowdown.equals("b") ? 320_000 : 200_000);
        System.out.println(sum);
    }

    static List<String> journal(int size) {
        Random random = new Random(7);
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            String day = LocalDate.of(2020, 1, 1).plusDays(random.nextInt(1500)).format(DAY);
            lines.add(day + ";AC" + random.nextInt(900) + ";" + BigDecimal.valueOf(random.nextInt(900_000), 2)
                    + ";paid with card " + (1000 + random.nextInt(9000)) + "-4410-" + (1000 + i % 9000) + " at till");
        }
        return lines;
    }

    static List<Entry> parse(List<String> lines, int count) {
        Entry[] entries = new Entry[lines.size()];
        for (int i = 0; i < count; i++) {
            String[] fields = lines.get(i % entries.length).split(";");
            entries[i % entries.length] =
                    new Entry(LocalDate.parse(fields[0], DAY), fields[1], new BigDecimal(fields[2]), fields[3]);
        }
        return List.of(entries);
    }

    static long accrue(List<Entry> entries, int count) {
        BigDecimal rate = new BigDecimal("1.0412345678901234567891");
        long digits = 0;
        for (int i = 0; i < count; i++) {
            BigDecimal owed = entries.get(i % entries.size()).amount().multiply(rate, MathContext.DECIMAL64);
            digits += owed.divide(rate, MathContext.DECIMAL64).precision();
        }
        return digits;
    }

    static long reconcile(List<Entry> entries, int rounds) {
        long accounts = 0;
        for (int i = 0; i < rounds; i++) {
            Map<String, BigDecimal> balances = entries.stream()
                    .collect(Collectors.groupingBy(
                            Entry::account,
                            TreeMap::new,
                            Collectors.reducing(BigDecimal.ZERO, Entry::amount, BigDecimal::add)));
            accounts += balances.size();
        }
        return accounts;
    }

    static long statements(List<Entry> entries, int count) {
        long length = 0;
        for (int i = 0; i < count; i++) {
            Entry entry = entries.get(i % entries.size());
            length += String.format(Locale.ROOT, "%tF %-8s %,12.2f", entry.day(), entry.account(), entry.amount())
                    .length();
        }
        return length;
    }

    static long redact(List<Entry> entries, int count) {
        long length = 0;
        for (int i = 0; i < count; i++) {
            length += CARD.matcher(entries.get(i % entries.size()).memo())
                    .replaceAll("$1-****-$2")
                    .length();
        }
        return length;
    }
}
