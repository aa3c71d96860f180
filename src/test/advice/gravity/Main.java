import java.util.Random;

/** Works out the potential energy of some bodies, whose positions are vectors of any length. */
public class Main {
    private static double squaredDistance(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += (a[i] - b[i]) * (a[i] - b[i]);
        }
        return sum;
    }

    private static double energy(double[][] bodies) {
        double energy = 0;
        for (int i = 0; i < bodies.length; i++) {
            for (int j = 0; j < i; j++) {
                energy -= 1 / Math.sqrt(squaredDistance(bodies[i], bodies[j]));
            }
        }
        return energy;
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        double[][] bodies = new double[200][];
        for (int i = 0; i < bodies.length; i++) {
            bodies[i] = random.doubles(3).toArray();
        }
        double sum = 0;
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            sum += energy(bodies);
        }
        System.out.printf("%.6e%n", sum);
    }
}
