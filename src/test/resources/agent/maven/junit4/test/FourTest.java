import static org.junit.Assert.assertEquals;

import app.Sums;
import org.junit.Test;

public class FourTest {
    @Test public void squares() { assertEquals(1_000, Sums.squares(1_000)); }

    @Test public void keepsItsArgLine() { assertEquals("kept", System.getProperty("own")); }

    @Test(timeout = 60_000) public void recurses() { assertEquals(9_000, Sums.depth(9_000)); }
}
