// The CPU's layout of a matrix, against plain products.
#include "harness/test.h"
#include "lp/cpu/blocked_matrix.h"
#include "lp/sheet.h"

namespace incumbent {
namespace {

template <Product kProduct>
void checkProduct(const BlockedMatrix& matrix, const Sheet& plain, const std::vector<double>& vector,
                  Team& team) {
  matrix.multiplyCutRows<kProduct>(vector.data(), team);
  int row = 0;
  for (int chunk = 0; chunk < std::ssize(matrix.whole().chunks); ++chunk) {
    double products[SlicedMatrix::kChunkRows + 1];
    matrix.multiply<kProduct>(chunk, vector.data(), products);
    for (int at = 0; at < matrix.whole().chunks[chunk].rows; ++at, ++row) {
      CHECK_EQ(products[at], plain.product<kProduct>(row, vector));
    }
  }
  CHECK_EQ(row, plain.csr.rows());
}

/// Checks each kind of product, before and after rescaling, and gives the layout.
BlockedMatrix checked(Sheet sheet, int columns = kColumns) {
  ThreadPool pool(3);
  Team team(pool, 3);
  BlockedMatrix matrix(sheet.csr.view(), columns, team, StopFlag());
  const auto checkProducts = [&] {
    const std::vector<double> vector = sheet.vector(columns);
    checkProduct<Product::kSum>(matrix, sheet, vector, team);
    checkProduct<Product::kSizes>(matrix, sheet, vector, team);
    checkProduct<Product::kLargest>(matrix, sheet, vector, team);
    checkProduct<Product::kLargestReciprocal>(matrix, sheet, vector, team);
  };
  checkProducts();
  const std::vector<double> own = sheet.vector(sheet.csr.rows()), other = sheet.vector(columns);
  matrix.rescale(own.data(), other.data(), team);
  sheet.rescale(own, other);
  checkProducts();
  return matrix;
}

TEST("long rows that range far are cut, among rows that are not") {
  Sheet sheet;
  std::vector<int32_t> far;
  for (int row = 0; row < 1500; ++row) {
    if (row % 7 == 0 || row == 1499) {
      far.push_back(row);
      sheet.draw(1000, row % 2 * 100'000);  // Every other one has empty pieces.
    } else if (row % 50 == 1) {
      sheet.draw(1000, 30'000, 40'000);
    } else {
      sheet.draw(row % 40);
    }
  }
  CHECK(checked(sheet).cutRows() == far);
}

TEST("a matrix may have only cut rows, or only one") {
  for (const int rows : {1, 64, 65, 600}) {
    Sheet sheet;
    for (int row = 0; row < rows; ++row) sheet.draw(100);
    CHECK_EQ(std::ssize(checked(sheet).cutRows()), rows);
  }
}

TEST("no row is cut if the vector fits the cache") {
  Sheet sheet;
  sheet.draw(5000, 0, 65'536);
  CHECK(checked(sheet, 65'536).cutRows().empty());
}

TEST("columns are stored in 16 bits exactly as far as those reach") {
  for (const int reach : {65'535, 65'536}) {
    Sheet sheet;
    sheet.add({70'000 + reach, 80'000});
    sheet.add({70'000});
    const BlockedMatrix matrix = checked(sheet);
    CHECK_EQ(matrix.whole().index.empty(), reach == 65'535);
    CHECK_EQ(matrix.whole().offset.empty(), reach == 65'536);
  }
}

TEST("near, far and empty chunks may alternate, in arrays large enough for huge pages") {
  Sheet sheet;
  for (int row = 0; row < 120'000; ++row) {
    const int kind = row / 2000 % 3;
    kind == 0 ? sheet.draw(row % 9, row, row + 500) : sheet.draw(kind == 1 ? row % 9 : 0);
  }
  const BlockedMatrix matrix = checked(sheet);
  CHECK(!matrix.whole().index.empty() && !matrix.whole().offset.empty());
  CHECK(matrix.whole().narrowValue.size() * sizeof(double) >= 2 << 20);
}

TEST("values that are no floats stay doubles") {
  Sheet sheet;
  sheet.draw(1000);
  for (int row = 0; row < 20; ++row) sheet.draw(5);
  for (double& value : sheet.csr.value) value += 0x1p-25;
  CHECK(checked(sheet).whole().narrowValue.empty());
}

}  // namespace
}  // namespace incumbent
