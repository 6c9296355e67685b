import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.AsSubgraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleGraph;

public final class JgraphtSubgraph implements Callable<Object> {
  private static final int SIDE = 50;
  private final Graph<Integer, DefaultEdge> grid = new SimpleGraph<>(DefaultEdge.class);
  private final Set<Integer> part = IntStream.range(0, 20).boxed().collect(Collectors.toSet());

  public JgraphtSubgraph() {
    for (int line = 0; line < SIDE; line++) {
      for (int step = 1; step < SIDE; step++) {
        Graphs.addEdgeWithVertices(grid, line * SIDE + step - 1, line * SIDE + step);
        Graphs.addEdgeWithVertices(grid, (step - 1) * SIDE + line, step * SIDE + line);
      }
    }
  }

  @Override
  public Object call() {
    return new AsSubgraph<>(grid, part).edgeSet().size();
  }
}
