package katabook.compiler;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import katabook.agent.Json;

/** Walks one analyzed file, and keeps the text that is put around its trees properly nested. */
abstract class SiteScanner extends TreePathScanner<Void, Void> {
  /** Stands for a call that reports its site, and is true. */
  static final String PROBE = "#0";

  /** The growing parts of a statement, function or branch: see coverage/site.ts. */
  record Site(List<Object> arms, List<Object> insertions) {}

  private record Wrapper(Site site, String before, String after) {}

  final Trees trees;
  final Meanings meanings;
  final String text;
  private final CompilationUnitTree unit;
  private final List<Object> sites = new ArrayList<>();
  private final Map<Tree, List<Wrapper>> wrappers = new IdentityHashMap<>();
  private int insertions;

  SiteScanner(JavacTask task, CompilationUnitTree unit) throws IOException {
    this.unit = unit;
    trees = Trees.instance(task);
    meanings = new Meanings(task);
    text = unit.getSourceFile().getCharContent(true).toString();
  }

  final List<Object> sites() {
    scan(new TreePath(unit), null);
    return sites;
  }

  @Override
  public Void scan(Tree tree, Void unused) {
    List<Wrapper> around = wrappers.remove(tree);
    if (around == null) return super.scan(tree, unused);
    for (Wrapper wrapper : around) insert(wrapper.site(), start(tree), wrapper.before());
    super.scan(tree, unused);
    for (int i = around.size() - 1; i >= 0; i--) {
      insert(around.get(i).site(), end(tree), around.get(i).after());
    }
    return null;
  }

  final Site site(String kind, String name, Tree tree) {
    Site site = new Site(new ArrayList<>(), new ArrayList<>());
    sites.add(
        Json.object(
            "kind", kind, "name", name, "start", start(tree), "end", end(tree),
            "arms", site.arms(), "insertions", site.insertions()));
    return site;
  }

  /** For a tree that is yet to be scanned. A later wrapper goes inside an earlier one. */
  final void wrap(Tree tree, Site site, String before, String after) {
    wrappers.computeIfAbsent(tree, key -> new ArrayList<>()).add(new Wrapper(site, before, after));
  }

  final void insert(Site site, int at, String code) {
    if (code.isEmpty()) return;
    site.insertions().add(Json.object("at", at, "order", insertions++, "text", code));
  }

  final TreePath pathOf(Tree child) {
    return new TreePath(getCurrentPath(), child);
  }

  final int start(Tree tree) {
    return (int) trees.getSourcePositions().getStartPosition(unit, tree);
  }

  final int end(Tree tree) {
    return (int) trees.getSourcePositions().getEndPosition(unit, tree);
  }

  /** False for what the compiler added, such as a default constructor or its `super()`. */
  final boolean isWritten(Tree tree) {
    if (tree == null || start(tree) < 0 || end(tree) <= start(tree)) return false;
    return (text.charAt(start(tree)) == '{') == (tree.getKind() == Tree.Kind.BLOCK);
  }
}
