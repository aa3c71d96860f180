import static org.testng.Assert.assertEquals;

import app.Sums;
import org.testng.annotations.*;

public class NextTest {
    @DataProvider Object[][] counts() { return new Object[][] {{10}, {2_000}}; }

    @Test(dataProvider = "counts") public void squares(int count) { assertEquals(Sums.squares(count), count); }

    @Test public void recurses() { assertEquals(Sums.depth(9_000), 9_000); }
}
