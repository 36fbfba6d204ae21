// RUN: %check -- %stand_ins -DMATX_DEVICE_VIEWS
#include <launch.h>
#include <matx.h>

void scale(matx::tensor_t<float, 1> &given, float factor) {
  auto field = given;
  // CHECK-FIXES: matx::detail::base_type_t<std::decay_t<decltype(field)>> field_view = field;
  // CHECK-FIXES-NEXT: vendor::on_device([=] __device__(int i) { field_view(i) *= factor; });
  // warning: 'field' is a 'matx::tensor_t', which carries its host-only storage into the kernel
  vendor::on_device([=] __device__(int i) { field(i) *= factor; });

  matx::detail::base_type_t<matx::tensor_t<float, 1>> view = given;
  vendor::on_device([=] __device__(int i) { view(i) *= factor; });
}
