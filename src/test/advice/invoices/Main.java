/** Totals invoices, most of whose lines are plain goods. */
public class Main {
    interface Line {
        long cents();
    }

    record Goods(int price, int count) implements Line {
        public long cents() {
            return (long) price * count;
        }
    }

    record Discount(int amount) implements Line {
        public long cents() {
            return -amount;
        }
    }

    record Shipping(int grams) implements Line {
        public long cents() {
            return 390 + grams / 10;
        }
    }

    record Deposit(int bottles) implements Line {
        public long cents() {
            return 25L * bottles;
        }
    }

    private static long total(Line[] lines) {
        long total = 0;
        for (Line line : lines) {
            total += line.cents();
        }
        return total;
    }

    public static void main(String[] args) {
        Line[] lines = new Line[5_000];
        for (int i = 0; i < lines.length; i++) {
            lines[i] = switch (i % 16) {
                case 13 -> new Deposit(i % 24);
                case 14 -> new Discount(i % 500);
                case 15 -> new Shipping(i);
                default -> new Goods(99 + i % 900, 1 + i % 3);
            };
        }
        long sum = 0;
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            sum += total(lines);
        }
        System.out.println(sum);
    }
}
